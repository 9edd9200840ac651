from ..symbols import FULL, OPEN
from . import passes


def createClue(hiddenWord: str, guess: str) -> str:
    """Push working copies of the words through the passes."""
    clue, hidden, letters = [OPEN] * 5, list(hiddenWord), list(guess)
    passes.updateClueForRightAndWrong(clue, hidden, letters)
    passes.updateClueForPartialMatches(clue, hidden, letters)
    passes.updateClueForMismatches(clue)
    return "".join(clue)


def gameWon(clue: str) -> bool:
    """Compare with the perfect clue."""
    return clue == FULL * 5
