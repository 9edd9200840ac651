"""Every way in which some letters can be equal or differ, spelt with real words where they fit."""

import itertools
import math
import operator
import string
from collections.abc import Sequence

_LETTERS = string.ascii_lowercase
# Of one shape. Further ones find few new patterns, and long lists would take minutes.
_MOST_PREFIXES = 30


def every_pattern(
    lengths: Sequence[int], word_lists: Sequence[Sequence[str]]
) -> list[tuple[str, ...]]:
    """One row of words for each pattern. Real words come first, then the fewest equal letters."""
    real = _real_examples(lengths, word_lists)
    # By how many different letters they have.
    groups = [[""]]
    for _ in range(sum(lengths)):
        groups = [
            [shape + letter for shape in same for letter in _LETTERS[:used]]
            + [shape + _LETTERS[used - 1] for shape in fewer]
            for used, (same, fewer) in enumerate(zip([*groups, []], [[], *groups], strict=True))
        ]
    shapes = [shape for group in reversed(groups) for shape in sorted(group)]
    spelt = [*filter(None, map(real.get, shapes)), *(each for each in shapes if each not in real)]
    ends = itertools.pairwise([0, *itertools.accumulate(lengths)])
    columns = [[text[start:end] for text in spelt] for start, end in ends]
    return list(zip(*columns, strict=True)) if lengths else [()]


def shape_of(text: str) -> str:
    """Both `level` and `radar` give `abcba`."""
    seen: dict[str, str] = {}
    return "".join([seen.get(c) or seen.setdefault(c, _LETTERS[len(seen)]) for c in text])


def _real_examples(lengths: Sequence[int], word_lists: Sequence[Sequence[str]]) -> dict[str, str]:
    """The words of a row, joined, by their pattern. Words early in a list are preferred."""
    prefixes = [""]
    for length, all_words in zip(lengths, word_lists, strict=True):
        words = [word for word in dict.fromkeys(all_words) if len(word) == length]
        prefixes = words if prefixes == [""] else _extend(prefixes, words)
    return {shape_of(text): text for text in reversed(prefixes)}


def _extend(prefixes: Sequence[str], words: Sequence[str]) -> list[str]:
    """One example of each pattern that a word can add to a prefix.

    There are millions of pairs, so each prefix translates all the words at once: a letter
    becomes its place in the prefix, and the word's own shape, in capitals, tells the rest.
    """
    backwards = words[::-1]
    listing = "\n".join(f"{word}{shape_of(word).upper()}" for word in backwards)
    others = dict.fromkeys(map(ord, set("".join(words))), ".")
    alike: dict[str, list[str]] = {}
    for prefix in prefixes:
        alike.setdefault(shape_of(prefix), []).append(prefix)
    examples = []
    for group in alike.values():
        seen = {""}
        for prefix in group[:: math.ceil(len(group) / _MOST_PREFIXES)]:
            places = {ord(letter): str(at) for at, letter in enumerate(dict.fromkeys(prefix))}
            keys = listing.translate(others | places).split("\n")
            is_new = map(operator.not_, map(seen.__contains__, keys))
            new = dict(itertools.compress(zip(keys, backwards, strict=False), is_new))
            examples += [prefix + word for word in new.values()]
            seen.update(new)
    return examples
