"""Wordle: find a hidden five-letter word in six guesses."""

import random

ROUNDS = 6
EXACT = "♥"
ELSEWHERE = "♡"
MISS = "_"
UNDECIDED = "?"


def readFileToList(filePath: str) -> list[str]:
    """Return the words of a file that has one on each line."""
    with open(filePath) as file:
        return [line.strip() for line in file]


def chooseHiddenWord(words: list[str]) -> str:
    """Return any one of the words."""
    return random.choice(words)


def isValidWord(word: str, validWords: list[str]) -> bool:
    """Say whether the word may be guessed."""
    return word in validWords


def updateClueForRightAndWrong(clue: list[str], hidden: list[str], guess: list[str]) -> None:
    """Mark and cross off the exact matches, and mark letters that the word lacks."""
    present = set(hidden)
    for index in range(len(clue)):
        if guess[index] == hidden[index]:
            clue[index] = EXACT
            hidden[index] = ""
            guess[index] = ""
        elif guess[index] not in present:
            clue[index] = MISS


def updateClueForPartialMatches(clue: list[str], hidden: list[str], guess: list[str]) -> None:
    """Pair each leftover hidden letter with the first leftover guess of it."""
    for index, letter in enumerate(hidden):
        if letter != "" and letter in guess:
            partner = guess.index(letter)
            clue[partner] = ELSEWHERE
            guess[partner] = ""
            hidden[index] = ""  # Crossed off too.


def updateClueForMismatches(clue: list[str]) -> None:
    """Turn whatever found no partner into a miss."""
    for index, mark in enumerate(clue):
        if mark == UNDECIDED:
            clue[index] = MISS


def createClue(hiddenWord: str, guess: str) -> str:
    """Return one mark for each letter of the guess."""
    clue = [UNDECIDED] * 5
    hiddenLetters = list(hiddenWord)
    guessLetters = list(guess)
    updateClueForRightAndWrong(clue, hiddenLetters, guessLetters)
    updateClueForPartialMatches(clue, hiddenLetters, guessLetters)
    updateClueForMismatches(clue)
    return "".join(clue)


def gameWon(clue: str) -> bool:
    """Say whether every letter is in its place."""
    return clue == EXACT * 5


def playRound(hiddenWord: str, validWords: list[str]) -> bool:
    """Take one guess, show its clue, and say whether it won."""
    guess = input("Your guess: ")
    if not isValidWord(guess, validWords):
        guess = "....."
    clue = createClue(hiddenWord, guess)
    print(clue)
    return gameWon(clue)


def playWordle() -> bool:
    """Play one game, and say whether the player won."""
    commonWords = readFileToList("common5.txt")
    validWords = readFileToList("scrabble5.txt")
    hiddenWord = chooseHiddenWord(commonWords)
    for number in range(1, ROUNDS + 1):
        print(f"ROUND {number}!")
        if playRound(hiddenWord, validWords):
            print(f"Yes, the word was {hiddenWord}!")
            return True
    print(f"The word was {hiddenWord}.")
    return False


def testCreateClue() -> None:
    """A repeated letter earns one mark for each copy in the hidden word."""
    assert createClue("crate", "sweep") == "__♡__"


def main() -> None:
    if playWordle():
        print("Congratulations, you won!")
    else:
        print("Too bad, you lost.")


if __name__ == "__main__":
    main()
