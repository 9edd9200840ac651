"""Wordle without a single loop."""
import doctest
import random


def chooseHiddenWord(words: list) -> str:
    """Cut the list in two and keep a half, weighted by its size."""
    if len(words) == 1:
        return words[0]
    cut = len(words) // 2
    return chooseHiddenWord(words[:cut] if random.randrange(len(words)) < cut else words[cut:])


def isValidWord(word: str, validWords: list) -> bool:
    """Search both halves, which keeps the stack shallow.

    >>> isValidWord("mango", ["lemon", "mango", "peach"])
    True
    """
    if len(validWords) <= 1:
        return validWords == [word]
    cut = len(validWords) // 2
    return isValidWord(word, validWords[:cut]) or isValidWord(word, validWords[cut:])


def readFileToList(filePath: str) -> list:
    """Collect the words of a file."""
    with open(filePath) as f:
        return [*f.read().split()]


def gameWon(clue: str) -> bool:
    """A solid heart, followed by nothing or by more of the same.

    >>> gameWon("♥♥♥♥♡")
    False
    """
    return clue[:1] == "♥" and (len(clue) == 1 or gameWon(clue[1:]))


def updateClueForRightAndWrong(clue: list, hidden: list, guess: list) -> None:
    """Classify a position, then move on to the next."""
    def step(i: int) -> None:
        """Handle position i onwards."""
        match guess[i:]:
            case []:
                return
            case [letter, *_] if letter == hidden[i]:
                clue[i], hidden[i], guess[i] = "♥", "", ""
            case [letter, *_] if letter not in hidden:
                clue[i] = "_"
        step(i + 1)
    step(0)


def updateClueForPartialMatches(clue: list, hidden: list, guess: list) -> None:
    """Find a home for the first hidden letter, then for the others."""
    match hidden:
        case [head, *tail]:
            if head and head in guess:
                clue[guess.index(head)] = "♡"
                guess[guess.index(head)] = ""
            updateClueForPartialMatches(clue, tail, guess)


def updateClueForMismatches(clue: list) -> None:
    """Fix one question mark and go again."""
    if "?" in clue:
        clue[clue.index("?")] = "_"
        updateClueForMismatches(clue)


def createClue(hiddenWord: str, guess: str) -> str:
    """Chain the three updates.

    >>> createClue("crate", "sweep")
    '__♡__'
    """
    clue, hidden, letters = [*"?????"], [*hiddenWord], [*guess]
    updateClueForRightAndWrong(clue, hidden, letters)
    updateClueForPartialMatches(clue, hidden, letters)
    updateClueForMismatches(clue)
    return "".join(clue)


def playRound(hiddenWord: str, validWords: list) -> bool:
    """The clue lands right under the letters that were typed."""
    guess = input("")
    clue = createClue(hiddenWord, guess if isValidWord(guess, validWords) else ".....")
    print(clue)
    return gameWon(clue)


def playWordle() -> bool:
    """Each failed turn hands over to the next one."""
    hidden = chooseHiddenWord(readFileToList("common5.txt"))
    valid = readFileToList("scrabble5.txt")

    def turn(n: int) -> bool:
        """Play from turn n to the end."""
        if n > 6:
            print(f"The word was {hidden}.")
            return False
        print(f"ROUND {n}!")
        if not playRound(hidden, valid):
            return turn(n + 1)
        print(f"Yes, the word was {hidden}!")
        return True
    return turn(1)


def testDocstrings() -> None:
    """Run the examples above; silent when they hold."""
    doctest.testmod(verbose=False)


def main() -> None:
    match playWordle():
        case True:
            print("Congratulations, you won!")
        case False:
            print("Too bad, you lost.")


if __name__ == "__main__":
    testDocstrings()
    main()
