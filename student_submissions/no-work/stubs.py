def readFileToList(filePath: str) -> list:
    # to do
    return []


def chooseHiddenWord(words: list) -> str:
    # to do
    return ""


def isValidWord(word: str, validWords: list) -> bool:
    # to do
    return True


def updateClueForRightAndWrong(clue: list, hidden: list, guess: list) -> None:
    # to do
    pass


def updateClueForPartialMatches(clue: list, hidden: list, guess: list) -> None:
    # to do
    pass


def updateClueForMismatches(clue: list) -> None:
    # to do
    pass


def createClue(hiddenWord: str, guess: str) -> str:
    # to do
    return "_____"


def gameWon(clue: str) -> bool:
    # to do
    return False


def playRound(hiddenWord: str, validWords: list) -> bool:
    # to do
    return False


def playWordle() -> bool:
    # to do
    return True


def main() -> None:
    # to do
    pass


def testClue():
    print(createClue("crate", "sweep"))


main()
