import random
import checks
from pretty import *

print("Welcome! Loading...")
history: dict = {}  # round number -> (guess, clue)


def chooseHiddenWord(list: list) -> str:
    # choices hands back a list so take the thing out of it
    [str] = random.choices(list)
    return str


def isValidWord(input: str, list: list) -> bool:
    # keep the equal ones and see if there are any
    return len([x for x in list if x == input]) != 0


def readFileToList(file: str) -> list:
    # cut at the newlines, drop the empty bit at the end
    with open(file) as f:
        all = f.read().split("\n")
    if all[-1] == "":
        del all[-1]
    return all


def gameWon(clue: str) -> bool:
    # no misses and no almosts
    return NOPE not in clue and ALMOST not in clue


def updateClueForRightAndWrong(c: list, h: list, g: list) -> None:
    # yes if they are equal, nope if it is nowhere
    for id in range(len(h)):
        if h[id] == g[id]:
            c[id] = YES
            erase(h, id)
            erase(g, id)
        elif h.count(g[id]) == 0:
            c[id] = NOPE


def updateClueForPartialMatches(c: list, h: list, g: list) -> None:
    # alphabetical order works as well as any other
    for chr in sorted("".join(h)):
        if chr in g:
            c[g.index(chr)] = ALMOST
            erase(g, g.index(chr))
            erase(h, h.index(chr))


def updateClueForMismatches(c: list) -> None:
    # anything that isn't a heart by now never will be
    for id in range(len(c)):
        if c[id] not in (YES, ALMOST):
            c[id] = NOPE


def createClue(hidden: str, guess: str) -> str:
    # three lists go through three updates
    work = {"c": list("?" * 5), "h": list(hidden), "g": list(guess)}
    updateClueForRightAndWrong(**work)
    updateClueForPartialMatches(**work)
    updateClueForMismatches(work["c"])
    return "".join(work["c"])


def playRound(hidden: str, words: list) -> bool:
    # save the guess, then show them all with the newest on top
    guess = input("Guess #" + str(len(history) + 1) + ": ")
    if not isValidWord(guess, words):
        guess = "....."
    clue = createClue(hidden, guess)
    history[len(history) + 1] = (guess, clue)
    frame([f"{n} {g} {c}" for n, (g, c) in reversed(history.items())])
    return gameWon(clue)


def playWordle() -> bool:
    # the history doubles as the round counter
    history.clear()
    hidden = chooseHiddenWord(readFileToList("./common5.txt"))
    words = readFileToList("./scrabble5.txt")
    while len(history) < 6:
        frame([f"ROUND {len(history) + 1}!"])
        if playRound(hidden, words):
            print(f"Yes, the word was {hidden}!")
            return True
    print(f"The word was {hidden}.")
    return False


def main() -> None:
    if not playWordle():
        print("Too bad, you lost.")
        return
    print("Congratulations, you won!")


checks.testClues(createClue)
main()
