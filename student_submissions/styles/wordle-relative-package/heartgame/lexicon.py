from pathlib import Path
from random import choice as pick


def readFileToList(filePath: str) -> list[str]:
    """Split a file on white space."""
    return Path(filePath).read_text().split()


def chooseHiddenWord(words: list[str]) -> str:
    """Pick uniformly."""
    return pick(words)


def isValidWord(word: str, validWords: list[str]) -> bool:
    """Scan for an equal entry."""
    return any(word == entry for entry in validWords)
