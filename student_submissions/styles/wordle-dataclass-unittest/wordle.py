from __future__ import annotations

import random
from dataclasses import dataclass, field
from enum import Enum


class Mark(Enum):
    EXACT = "♥"
    MOVED = "♡"
    ABSENT = "_"
    PENDING = "?"


@dataclass(frozen=True)
class Turn:
    guess: str
    clue: str

    def __str__(self) -> str:
        """Each letter is followed by its own mark."""
        return "  ".join(f"{c.upper()}:{m}" for c, m in zip(self.guess, self.clue))


@dataclass
class Ledger:
    """Three parallel lists that get crossed off together."""

    hidden: list[str]
    guess: list[str]
    marks: list[str] = field(default_factory=lambda: [Mark.PENDING.value] * 5)

    def pair(self, h: int, g: int) -> None:
        """Use up one letter on each side."""
        self.marks[g] = (Mark.EXACT if h == g else Mark.MOVED).value
        self.hidden[h] = self.guess[g] = ""


def updateClueForRightAndWrong(clue: list[str], hidden: list[str], guess: list[str]) -> None:
    """Pair letters that line up and rule out those the word lacks."""
    book = Ledger(hidden, guess, clue)
    for i, letter in enumerate(guess):
        if letter == hidden[i]:
            book.pair(i, i)
        elif letter not in hidden:
            clue[i] = Mark.ABSENT.value


def updateClueForPartialMatches(clue: list[str], hidden: list[str], guess: list[str]) -> None:
    """Pair letters across different positions."""
    book = Ledger(hidden, guess, clue)
    for i, letter in enumerate(hidden):
        if letter != "" and letter in guess:
            book.pair(i, guess.index(letter))


def updateClueForMismatches(clue: list[str]) -> None:
    """Pending becomes absent."""
    for i, symbol in enumerate(clue):
        if Mark(symbol) is Mark.PENDING:
            clue[i] = Mark.ABSENT.value


def createClue(hiddenWord: str, guess: str) -> str:
    """Open a ledger and balance it."""
    book = Ledger(list(hiddenWord), list(guess))
    updateClueForRightAndWrong(book.marks, book.hidden, book.guess)
    updateClueForPartialMatches(book.marks, book.hidden, book.guess)
    updateClueForMismatches(book.marks)
    return "".join(book.marks)


def gameWon(clue: str) -> bool:
    """True for a row of exact marks."""
    return clue == Mark.EXACT.value * 5


def isValidWord(word: str, validWords: list[str]) -> bool:
    """True for a listed word."""
    return word in validWords


def chooseHiddenWord(words: list[str]) -> str:
    """Use a private generator."""
    return random.Random().choice(words)


def readFileToList(filePath: str) -> list[str]:
    """One entry a line."""
    with open(filePath) as stream:
        return [line.strip() for line in stream]


def playRound(hiddenWord: str, validWords: list[str]) -> bool:
    """Build and show one Turn."""
    typed = input("Your word: ")
    guess = typed if isValidWord(typed, validWords) else "....."
    turn = Turn(guess, createClue(hiddenWord, guess))
    print(turn)
    return gameWon(turn.clue)


def playWordle() -> bool:
    """Six turns against one random word."""
    common, valid = readFileToList("common5.txt"), readFileToList("scrabble5.txt")
    hidden = chooseHiddenWord(common)
    for number in range(1, 7):
        print("ROUND {}!".format(number))
        if playRound(hidden, valid):
            print("Yes, the word was {}!".format(hidden))
            return True
    print("The word was {}.".format(hidden))
    return False


def main() -> None:
    print(("Too bad, you lost.", "Congratulations, you won!")[playWordle()])


if __name__ == "__main__":
    main()
