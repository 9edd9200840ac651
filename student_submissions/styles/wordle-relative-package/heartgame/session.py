from . import lexicon
from .scoring.verdict import createClue, gameWon


def playRound(hiddenWord: str, validWords: list[str]) -> bool:
    """Take a guess and answer with a list of marks."""
    guess = input("guess> ")
    if not lexicon.isValidWord(guess, validWords):
        guess = "....."
    clue = createClue(hiddenWord, guess)
    print(list(clue))
    return gameWon(clue)


def playWordle() -> bool:
    """Set up, then loop until a win or the turns are gone."""
    common = lexicon.readFileToList("common5.txt")
    valid = lexicon.readFileToList("scrabble5.txt")
    hidden = lexicon.chooseHiddenWord(common)
    for number in "123456":
        print(f"ROUND {number}!")
        if playRound(hidden, valid):
            break
    else:
        print(f"The word was {hidden}.")
        return False
    print(f"Yes, the word was {hidden}!")
    return True
