"""Wordle with coloured tiles and an on-screen keyboard."""
import random as rng
from typing import Dict, Final, List

HIT: Final = "\N{BLACK HEART SUIT}"
NEAR: Final = "\N{WHITE HEART SUIT}"
MISS: Final = "_"
INK: Final = {HIT: "1;38;5;46", NEAR: "38;2;230;190;0", MISS: "90", "?": "0"}
keys: Dict[str, str] = {}


def paint(text: str, mark: str) -> str:
    """Wrap text in the colour that belongs to a mark."""
    return f"\x1b[{INK[mark]}m{text}\x1b[0m"


def render(guess: str, clue: str) -> None:
    """Draw the tiles, then the keyboard with each key's best result."""
    print("┌" + "┬".join(["───"] * 5) + "┐")
    for cells in (guess.upper(), clue):
        print("│ " + " │ ".join(map(paint, cells, clue)) + " │")
    print("└" + "┴".join(["───"] * 5) + "┘")
    for letter, mark in zip(guess, clue):
        keys[letter] = max(mark, keys.get(letter, "?"), key=["?", MISS, NEAR, HIT].index)
    for indent, row in enumerate(("qwertyuiop", "asdfghjkl", "zxcvbnm")):
        caps = (paint("_" if keys.get(k) == MISS else k, keys.get(k, "?")) for k in row)
        print(" " * indent + " ".join(caps))


def updateClueForRightAndWrong(clue: List[str], pool: List[str], typed: List[str]) -> None:
    """Settle the green tiles first, then grey out letters with no partner left."""
    for i in [i for i in range(5) if pool[i] == typed[i]]:
        clue[i] = HIT
        pool[i] = typed[i] = ""
    for i, letter in enumerate(typed):
        if letter and letter not in pool:
            clue[i] = MISS


def updateClueForPartialMatches(clue: List[str], pool: List[str], typed: List[str]) -> None:
    """Hand out yellow tiles left to right while partners last."""
    for i, letter in enumerate(typed):
        if letter and letter in pool:
            clue[i] = NEAR
            pool[pool.index(letter)] = typed[i] = ""


def updateClueForMismatches(clue: List[str]) -> None:
    """Grey out the remainder."""
    clue[:] = [MISS if mark == "?" else mark for mark in clue]


def createClue(hiddenWord: str, guess: str) -> str:
    """Run the three colouring passes; the result has no escape codes."""
    state = (["?"] * 5, list(hiddenWord), list(guess))
    updateClueForRightAndWrong(*state)
    updateClueForPartialMatches(*state)
    updateClueForMismatches(state[0])
    return "".join(state[0])


def gameWon(clue: str) -> bool:
    """Is every tile green?"""
    return set(clue) == {HIT}


def isValidWord(word: str, validWords: List[str]) -> bool:
    """Dictionary look-up."""
    return word in frozenset(validWords)


def chooseHiddenWord(words: List[str]) -> str:
    """Draw a sample of one."""
    return rng.sample(words, k=1)[0]


def readFileToList(filePath: str) -> List[str]:
    """Load a word file."""
    with open(filePath, encoding="utf-8") as source:
        return list(map(str.strip, source))


def playRound(hiddenWord: str, validWords: List[str]) -> bool:
    """Read one entry and draw its tiles."""
    entry = input("\x1b[36m❯\x1b[0m ").strip().lower()
    guess = entry if isValidWord(entry, validWords) else "." * 5
    clue = createClue(hiddenWord, guess)
    render(guess, clue)
    return gameWon(clue)


def playWordle() -> bool:
    """Clear the screen, reset the keyboard and offer six turns."""
    keys.clear()
    answer = chooseHiddenWord(readFileToList("common5.txt"))
    dictionary = readFileToList("scrabble5.txt")
    print("\x1b[2J\x1b[H" + f"{paint(HIT, HIT)} exact   {paint(NEAR, NEAR)} elsewhere   {MISS} absent")
    for turn in range(1, 7):
        print(f"\x1b[1mROUND {turn}!\x1b[0m")
        if playRound(answer, dictionary):
            print(f"Yes, the word was {paint(answer, HIT)}!")
            return True
    print(f"The word was {paint(answer, NEAR)}.")
    return False


def test_no_colour_leaks() -> None:
    """Clues must stay plain text."""
    assert createClue("speed", "erase") == NEAR + MISS * 2 + NEAR * 2


def main() -> None:
    print(paint("Congratulations, you won!", HIT) if playWordle() else paint("Too bad, you lost.", MISS))


if __name__ == "__main__":
    main()
