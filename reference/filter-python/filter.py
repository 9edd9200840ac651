"""Lists the words that are still possible after some Wordle guesses."""

import sys


def letter_fits(word: str, position: int, letter: str, mark: str) -> bool:
    """Each mark is judged alone: there is no rule for repeated letters."""
    here = word[position] == letter
    anywhere = letter in word
    if mark == ".":
        return here
    if mark == "?":
        return anywhere and not here
    return not anywhere


def can_match(possible_answer: str, guess: str, letter_matches: str) -> bool:
    return all(letter_fits(possible_answer, i, guess[i], letter_matches[i]) for i in range(5))


def main() -> None:
    items = sys.stdin.read().split()
    end = items.index("END")
    words = items[:end]
    guesses = items[end + 1 :: 2]
    for number, letter_matches in enumerate(items[end + 2 :: 2]):
        words = [word for word in words if can_match(word, guesses[number], letter_matches)]
    print(f"Possible guesses after {', '.join(guesses)}: {len(words)}")
    for word in words:
        print(word)


if __name__ == "__main__":
    main()
