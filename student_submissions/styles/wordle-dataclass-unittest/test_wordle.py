import unittest

import wordle


class ClueTests(unittest.TestCase):
    def test_spare_letter_is_blank(self) -> None:
        """One e in the word, two in the guess."""
        self.assertEqual(wordle.createClue("crate", "sweep"), "__♡__")


if __name__ == "__main__":
    unittest.main()
