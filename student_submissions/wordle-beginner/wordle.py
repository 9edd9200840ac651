# Project 2: Wordle
import random


# read every line of the file and put the words in a list
def readFileToList(filePath: str) -> list:
    words: list = []
    f = open(filePath, "r")
    for line in f.readlines():
        words.append(line.strip())
    f.close()
    return words


# pick a random position and give back the word there
def chooseHiddenWord(wordList: list) -> str:
    position: int = random.randint(0, len(wordList) - 1)
    return wordList[position]


# look through the list for the word
def isValidWord(word: str, validWords: list) -> bool:
    for w in validWords:
        if w == word:
            return True
    return False


def updateClueForRightAndWrong(clue: list, hiddenLeft: list, guessLeft: list) -> None:
    for i in range(5):
        # same letter in the same place
        if guessLeft[i] == hiddenLeft[i]:
            clue[i] = "♥"
            hiddenLeft[i] = ""
            guessLeft[i] = ""
        elif guessLeft[i] not in hiddenLeft:
            clue[i] = "_"


def updateClueForPartialMatches(clue: list, hiddenLeft: list, guessLeft: list) -> None:
    for letter in hiddenLeft:
        # skip the ones that are crossed off
        if letter != "" and letter in guessLeft:
            spot: int = guessLeft.index(letter)
            clue[spot] = "♡"
            guessLeft[spot] = ""


def updateClueForMismatches(clue: list) -> None:
    # anything still undecided is a miss
    for i in range(5):
        if clue[i] == "?":
            clue[i] = "_"


def createClue(hiddenWord: str, guess: str) -> str:
    # three lists, then three steps
    clue: list = ["?", "?", "?", "?", "?"]
    hiddenLeft: list = list(hiddenWord)
    guessLeft: list = list(guess)
    updateClueForRightAndWrong(clue, hiddenLeft, guessLeft)
    updateClueForPartialMatches(clue, hiddenLeft, guessLeft)
    updateClueForMismatches(clue)
    return "".join(clue)


def gameWon(clue: str) -> bool:
    # you need five full hearts
    if clue == "♥♥♥♥♥":
        return True
    else:
        return False


def playRound(hiddenWord: str, validWords: list) -> bool:
    # one guess and its clue
    guess: str = input("Enter a 5 letter word: ")
    if isValidWord(guess, validWords) == False:
        print("That is not a valid word.")
        guess = "....."
    clue: str = createClue(hiddenWord, guess)
    print("Clue: " + clue)
    return gameWon(clue)


def playWordle() -> bool:
    # set up, then up to six rounds
    common: list = readFileToList("common5.txt")
    valid: list = readFileToList("scrabble5.txt")
    hiddenWord: str = chooseHiddenWord(common)
    roundNumber: int = 1
    while roundNumber <= 6:
        print("ROUND " + str(roundNumber) + "!")
        if playRound(hiddenWord, valid) == True:
            print("Yes, the word was " + hiddenWord + "!")
            return True
        roundNumber = roundNumber + 1
    print("The word was " + hiddenWord + ".")
    return False


def testGameWon():
    print("should be True:", gameWon("♥♥♥♥♥"))
    print("should be False:", gameWon("♥♡♥__"))


def main():
    won = playWordle()
    if won:
        print("Congratulations, you won!")
    else:
        print("Too bad, you lost.")


# testGameWon()
main()
