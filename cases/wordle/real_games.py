"""Games on the real word lists, played without knowing the hidden word."""

from collections import Counter
from pathlib import Path
from typing import Any

GUESSES = ("stare", "cloud", "eerie", "llama", "funky", "might")
GAMES = 3
# A fair game misses the first tenth of the list, or any larger part, in this many games less
# than once in 10^10 runs. The playing stops as soon as each part has come up.
MOST_GAMES = 240
PART_ENDS = (0.1, 0.37, 0.63, 0.9, 1)
# A fair game has the same word this many times in a row less than once in 10^11 runs.
MOST_REPEATS = 5
# With the usual ways to choose a word, the first five of these reach all five parts.
SEEDS = list(dict.fromkeys([1, 3, 4, 9, 10, *range(1, MOST_GAMES + 1)]))


def clues_fit_the_word(child: Any) -> None:
    for seed in range(1, GAMES + 1):
        word, turns = play(child, seed)
        for guess, shown in turns:
            wanted = clue(word, guess)
            assert wanted in shown or guess == word, (
                f'The word was "{word}", so the clue for "{guess}" is {wanted}. '
                "Your program did not show that."
            )


def every_part_of_the_list_is_used(child: Any) -> None:
    words = common_words()
    unseen = set(PART_ENDS)
    drawn: list[str] = []
    while unseen and len(drawn) < MOST_GAMES:
        drawn.append(play(child, SEEDS[len(drawn)], reads_clues=False)[0])
        assert len(drawn) < MOST_REPEATS or len(set(drawn)) > 1, (
            f'The hidden word was "{drawn[0]}" in each of {len(drawn)} games.'
        )
        place = (words.index(drawn[-1]) + 1) / len(words)
        unseen.discard(next(end for end in PART_ENDS if place <= end))
    for end in sorted(unseen):
        start = max((other for other in PART_ENDS if other < end), default=0)
        first, last = words[int(start * len(words))], words[int(end * len(words)) - 1]
        raise AssertionError(
            f'In {len(drawn)} games, the hidden word was never one from "{first}" to "{last}".'
        )


def play(
    child: Any, seed: int, reads_clues: bool = True
) -> tuple[str, list[tuple[str, list[str]]]]:
    """The word that is named at the end, and each guess with the clues that its turn showed."""
    child.restart(seed)
    turns = []
    for guess in GUESSES:
        assert child.isalive(), "Your program ended when it should have asked for a guess."
        child.sendline(guess)
        turns.append((guess, child.signals("clue") if reads_clues else []))
        named = child.signals("line that names the word")
        if not child.isalive() or (guess in named and child.signals("winning message")):
            break
    words = [word for word in named if word in common_words()]
    assert named, "The game did not end by naming the hidden word."
    assert words, f'The hidden word was "{named[0]}", which is not in common5.txt.'
    return words[0], turns


def clue(word: str, guess: str) -> str:
    spare = Counter(ours for ours, theirs in zip(word, guess, strict=True) if ours != theirs)
    marks = ""
    for ours, theirs in zip(word, guess, strict=True):
        marks += "♥" if ours == theirs else "♡" if spare[theirs] > 0 else "_"
        spare[theirs] -= ours != theirs
    return marks


def common_words() -> list[str]:
    return Path("common5.txt").read_text(encoding="utf-8").split()
