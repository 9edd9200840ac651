import random

board: list = []  # one (guess, clue) pair for each turn taken


def drawBoard() -> None:
    """Wipe the terminal's current line and draw all six rows, used or not."""
    print("\033[2K")
    for row in range(6):
        guess, clue = board[row] if row < len(board) else ("", "_____")
        print(f"  {row + 1}.  {' '.join(clue)}   {guess}")
    print()


def main():
    if playWordle():
        print("Congratulations, you won!")
    else:
        print("Too bad, you lost.")


def playWordle() -> bool:
    """Run a whole game on a fresh board."""
    # load both files, pick the secret, then allow six tries
    board.clear()
    secrets = readFileToList("common5.txt")
    allowed = readFileToList("scrabble5.txt")
    secret = chooseHiddenWord(secrets)
    drawBoard()
    for n in range(6):
        print("ROUND " + str(n + 1) + "!")
        if playRound(secret, allowed):
            print("Yes, the word was " + secret + "!")
            return True
    print("The word was " + secret + ".")
    return False


def playRound(hiddenWord: str, validWords: list) -> bool:
    """Fill in the next row."""
    # ask, swap junk for dots, score, redraw
    guess = input("Next row: ")
    if not isValidWord(guess, validWords):
        guess = "....."
    board.append((guess, createClue(hiddenWord, guess)))
    drawBoard()
    return gameWon(board[-1][1])


def readFileToList(filePath: str) -> list:
    """Give back the file's lines without their line endings."""
    with open(filePath) as f:
        return f.read().splitlines()


def chooseHiddenWord(words: list) -> str:
    """Shuffle a copy and deal the top word."""
    deck = words[:]
    random.shuffle(deck)
    return deck.pop()


def isValidWord(word: str, validWords: list) -> bool:
    """A word is fine when the list has it at least once."""
    return validWords.count(word) > 0


def gameWon(clue: str) -> bool:
    """Five solid hearts end the game."""
    return clue.count("♥") == 5


def createClue(hiddenWord: str, guess: str) -> str:
    """Score one row."""
    # start undecided, do the three passes, glue together
    row, left, tried = list("?????"), list(hiddenWord), list(guess)
    updateClueForRightAndWrong(row, left, tried)
    updateClueForPartialMatches(row, left, tried)
    updateClueForMismatches(row)
    return "".join(row)


def updateClueForRightAndWrong(row: list, left: list, tried: list) -> None:
    """First pass."""
    # same letter: solid heart and cross both off; absent letter: blank
    for i in range(5):
        if left[i] == tried[i]:
            row[i], left[i], tried[i] = "♥", "", ""
        elif tried[i] not in left:
            row[i] = "_"


def updateClueForPartialMatches(row: list, left: list, tried: list) -> None:
    """Second pass."""
    # every leftover secret letter claims its earliest twin in the guess
    for i, letter in enumerate(left):
        if letter and letter in tried:
            j = tried.index(letter)
            row[j], left[i], tried[j] = "♡", "", ""


def updateClueForMismatches(row: list) -> None:
    """Third pass: whatever is undecided is a miss."""
    while "?" in row:
        row[row.index("?")] = "_"


def testCreateClue() -> None:
    """Only one of the two e's may count."""
    assert createClue("crate", "sweep") == "__♡__"


if __name__ == "__main__":
    main()
