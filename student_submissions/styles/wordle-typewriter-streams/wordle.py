#!/usr/bin/env python3
"""Text appears one character at a time, as on a teletype."""
import io
import sys
import unittest
from random import SystemRandom
from time import sleep
from typing import TypeAlias

Letters: TypeAlias = list[str]
SOLID, OUTLINE = chr(0x2665), chr(0x2661)


def clack(text: str, end: str = "\n") -> None:
    """Type slowly."""
    for character in text + end:
        sys.stdout.write(character)
        sys.stdout.flush()
        sleep(0.002)


def chooseHiddenWord(
    candidates: Letters,
) -> str:
    """Give each word a lottery ticket; the lowest wins."""
    drum = SystemRandom()
    return min(candidates, key=lambda _: drum.random())


def isValidWord(word: "str", dictionary: "list[str]") -> "bool":
    """Look the word up."""
    return word in dictionary


def readFileToList(location: str) -> Letters:
    """Read until readline runs dry."""
    with open(location) as tape:
        return [line.removesuffix("\n") for line in iter(tape.readline, "")]


def gameWon(clue: str) -> bool:
    """Count the solid marks."""
    return sum(mark == SOLID for mark in clue) == 5


def updateClueForRightAndWrong(clue: Letters, hidden: Letters, guess: Letters) -> None:
    """Blank the foreign letters, then punch out the aligned ones."""
    foreign = set(guess) - set(hidden)
    for column in range(len(clue)):
        if guess[column] in foreign:
            clue[column] = "_"
        if guess[column] == hidden[column]:
            for tape, value in ((clue, SOLID), (hidden, ""), (guess, "")):
                tape[column] = value


def updateClueForPartialMatches(clue: Letters, hidden: Letters, guess: Letters) -> None:
    """Try to place each remaining letter; a failed search is simply skipped."""
    for column, letter in enumerate(hidden):
        try:
            partner = guess.index(letter or "none")
        except ValueError:
            continue
        clue[partner], guess[partner], hidden[column] = OUTLINE, "", ""


def updateClueForMismatches(clue: Letters) -> None:
    """Feed the list through itself once, fixing marks on the way."""
    for _ in range(len(clue)):
        clue.append(clue.pop(0).replace("?", "_"))


def createClue(hiddenWord: str, guess: str) -> str:
    """Prepare the tapes and run each stage."""
    clue, hidden, typed = ["?"] * len(guess), list(hiddenWord), list(guess)
    updateClueForRightAndWrong(clue, hidden, typed)
    updateClueForPartialMatches(clue, hidden, typed)
    updateClueForMismatches(clue)
    return str.join("", clue)


def playRound(hiddenWord: str, dictionary: Letters) -> bool:
    """Receive a word and wire back its marks, unless it won."""
    clack("TRANSMIT:", end=" ")
    guess = sys.stdin.readline().rstrip("\n")
    if not isValidWord(guess, dictionary):
        clack("GARBLED MESSAGE")
        guess = "....."
    clue = createClue(hiddenWord, guess)
    if gameWon(clue):
        return True
    clack("REPLY " + "".join(f"({mark})" for mark in clue) + " STOP")
    return False


def playWordle() -> bool:
    """Six transmissions, with a gauge of those that remain."""
    common, dictionary = [readFileToList(stem + "5.txt") for stem in ("common", "scrabble")]
    word = chooseHiddenWord(common)
    for used in range(6):
        clack(f"ROUND {used + 1}!")
        if playRound(word, dictionary):
            clack(f"Yes, the word was {word}!")
            return True
        clack(" ".join(SOLID * (5 - used) + OUTLINE * (used + 1)) + "  lives")
    clack(f"The word was {word}.")
    return False


class LineCheck(unittest.TestCase):
    def test_garbled(self) -> None:
        """Dots match nothing."""
        self.assertEqual(createClue("radio", "....."), "_" * 5)


def main() -> None:
    clack("Congratulations, you won!" if playWordle() else "Too bad, you lost.")


report = unittest.TextTestRunner(io.StringIO()).run(LineCheck("test_garbled"))
assert report.wasSuccessful()
if __name__ == "__main__":
    main()
    sys.exit(0)
