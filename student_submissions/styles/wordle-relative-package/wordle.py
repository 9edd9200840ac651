"""Entry point. The work is done in the heartgame package."""
from heartgame import *


def main() -> None:
    won = playWordle()
    print("Congratulations, you won!" if won else "Too bad, you lost.")


if __name__ == "__main__":
    main()
