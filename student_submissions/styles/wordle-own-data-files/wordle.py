"""All wording lives in assets/, so the game can be translated."""
import configparser
import csv
import json
import os
import random
from string import Template

HERE = os.path.dirname(os.path.abspath(__file__))
CONFIG = configparser.ConfigParser()
CONFIG.read("settings.ini")
with open(os.path.join(HERE, "assets", "text", "messages.json"), encoding="utf-8") as handle:
    TEXT = json.load(handle)


def say(key: str, **blanks: object) -> None:
    """Print a stored message with its blanks filled."""
    print(Template(TEXT[key]).substitute(blanks))


def readFileToList(filePath: str) -> list:
    """Treat the file as a table with one column."""
    with open(filePath, newline="") as table:
        return [row[0] for row in csv.reader(table) if row]


def chooseHiddenWord(options: list) -> str:
    """Roll an index."""
    return options[random.randrange(len(options))]


def isValidWord(word: str, validWords: list) -> bool:
    """Check membership."""
    return word in validWords


def gameWon(clue: str) -> bool:
    """Nothing but solid hearts?"""
    return all(mark == "♥" for mark in clue)


def updateClueForRightAndWrong(out: list, secret: list, attempt: list) -> None:
    """Mark the certain positions, working from the right-hand end."""
    for p in reversed(range(5)):
        if attempt[p] not in secret:
            out[p] = "_"
        elif attempt[p] == secret[p]:
            out[p] = "♥"
            attempt[p] = secret[p] = ""


def updateClueForPartialMatches(out: list, secret: list, attempt: list) -> None:
    """Mark misplaced letters, one for each copy that the secret still has."""
    for p in range(5):
        spots = [q for q in range(5) if secret[p] and attempt[q] == secret[p]]
        if spots:
            out[spots[0]] = "♡"
            attempt[spots[0]] = secret[p] = ""


def updateClueForMismatches(out: list) -> None:
    """Blank the unresolved positions."""
    out[:] = "".join(out).replace("?", "_")


def createClue(hiddenWord: str, guess: str) -> str:
    """Certain positions, then misplaced ones, then the rest."""
    out = 5 * ["?"]
    secret = list(hiddenWord)
    attempt = list(guess)
    updateClueForRightAndWrong(out=out, secret=secret, attempt=attempt)
    updateClueForPartialMatches(out=out, secret=secret, attempt=attempt)
    updateClueForMismatches(out=out)
    return "".join(out)


def playRound(hiddenWord: str, validWords: list) -> bool:
    """Ask once and report."""
    guess = input(TEXT["ask"])
    if not isValidWord(guess, validWords):
        say("unknown")
        guess = "....."
    clue = createClue(hiddenWord, guess)
    say("clue", guess=guess, clue=clue)
    return gameWon(clue)


def playWordle() -> bool:
    """Play the game that settings.ini describes."""
    answers = readFileToList(CONFIG["files"]["answers"])
    guesses = readFileToList(CONFIG["files"]["guesses"])
    word = chooseHiddenWord(answers)
    for n in range(CONFIG.getint("game", "turns")):
        say("round", n=n + 1)
        if playRound(word, guesses):
            say("found", word=word)
            return True
    say("missed", word=word)
    return False


def testFromSpreadsheet() -> None:
    """Replay the examples that I worked on paper."""
    with open("assets/examples.csv", encoding="utf-8") as sheet:
        for row in csv.DictReader(sheet):
            assert createClue(row["hidden"], row["guess"]) == row["clue"], row


def main() -> None:
    with open("assets/banner.txt", encoding="utf-8") as banner:
        print(banner.read())
    say("win" if playWordle() else "loss")


testFromSpreadsheet()
if __name__ == "__main__":
    main()
