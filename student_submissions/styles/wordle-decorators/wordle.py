import functools
import itertools
import secrets
from collections import Counter
from typing import Callable, ParamSpec, TypeVar

P = ParamSpec("P")
R = TypeVar("R")
CALLS: Counter[str] = Counter()
SUITE: list[Callable[[], None]] = []


def counted(fn: Callable[P, R]) -> Callable[P, R]:
    """Tally how often a function runs."""
    @functools.wraps(fn)
    def wrapper(*args: P.args, **kwargs: P.kwargs) -> R:
        """Count, then forward."""
        CALLS[fn.__name__] += 1
        return fn(*args, **kwargs)
    return wrapper


def selftest(fn: Callable[[], None]) -> Callable[[], None]:
    """Enrol a test."""
    SUITE.append(fn)
    return fn


# Slurp a word file.
@counted
def readFileToList(filePath: str, /) -> list[str]:
    with open(filePath, "rb") as raw:
        return raw.read().decode().split()


# The operating system supplies the randomness.
@counted
def chooseHiddenWord(words: list[str], /) -> str:
    return secrets.choice(words)


# Overlap between a singleton and the dictionary.
@counted
def isValidWord(word: str, validWords: list[str], /) -> bool:
    return not {word}.isdisjoint(validWords)


# Stripping solid hearts from a winner leaves nothing.
@functools.cache
def gameWon(clue: str) -> bool:
    return len(clue) == 5 and not clue.strip("\u2665")


# Rebuild all three lists column by column.
@counted
def updateClueForRightAndWrong(c: list[str], h: list[str], g: list[str]) -> None:
    columns = [("\u2665", "", "") if x == y else (m if y in h else "_", x, y) for m, x, y in zip(c, h, g)]
    c[:], h[:], g[:] = zip(*columns)


# Spend the multiset of letters that both sides still hold.
@counted
def updateClueForPartialMatches(c: list[str], h: list[str], g: list[str]) -> None:
    for letter in filter(None, (Counter(h) & Counter(g)).elements()):
        c[at := g.index(letter)] = "\u2661"
        g[at] = h[h.index(letter)] = ""


# Translate what is left.
@counted
def updateClueForMismatches(c: list[str]) -> None:
    c[:] = (m.translate({ord("?"): "_"}) for m in c)


# Three passes over scratch lists; pure, hence memoised.
@functools.lru_cache(maxsize=256)
def createClue(hiddenWord: str, guess: str) -> str:
    c, h, g = map(list, ("?" * 5, hiddenWord, guess))
    updateClueForRightAndWrong(c, h, g)
    updateClueForPartialMatches(c, h, g)
    updateClueForMismatches(c)
    return "".join(c)


# Prompt, score, print.
@counted
def playRound(hiddenWord: str, validWords: list[str]) -> bool:
    guess = raw if isValidWord(raw := input("λ "), validWords) else "....."
    print(*(clue := createClue(hiddenWord, guess)), sep=" | ")
    return gameWon(clue)


# Stop at the first win, or once six turns have gone by.
@counted
def playWordle() -> bool:
    word = chooseHiddenWord(readFileToList("common5.txt"))
    legal = readFileToList("scrabble5.txt")
    for n in itertools.islice(itertools.count(1), 6):
        print(f"ROUND {n}!")
        if playRound(word, legal):
            print(f"Yes, the word was {word}!")
            return True
    print(f"The word was {word}.")
    return False


# A rotation misplaces every letter.
@selftest
def rotation_is_all_hollow() -> None:
    assert createClue("abcde", "bcdea") == "\u2661" * 5


def main() -> None:
    print("Congratulations, you won!" if playWordle() else "Too bad, you lost.")
    print(f"(dictionary look-ups: {CALLS['isValidWord']})")


if __name__ == "__main__":
    for case in SUITE:
        case()
    main()
