"""From the top folder: python3 -m tests.test_scoring"""
from heartgame import createClue


def test_double_letter() -> None:
    """The second l has nothing to pair with."""
    assert createClue("block", "knoll") == "♡_♥♡_"


if __name__ == "__main__":
    test_double_letter()
