"""Every way in which some letters can be equal or differ, spelt with real words where they fit."""

import string
from collections.abc import Sequence

_LETTERS = string.ascii_lowercase


def every_pattern(lengths: Sequence[int], word_lists: Sequence[Sequence[str]]) -> list[list[str]]:
    """One row of words for each pattern. Real words come first, then the fewest equal letters."""
    real = _real_examples(lengths, word_lists)
    shapes = [""]
    for _ in range(sum(lengths)):
        shapes = [shape + letter for shape in shapes for letter in _LETTERS[: len(set(shape)) + 1]]
    shapes.sort(key=lambda shape: (shape not in real, -len(set(shape))))
    starts = [sum(lengths[:index]) for index in range(len(lengths))]
    spelt = (real.get(shape, shape) for shape in shapes)
    return [[text[at : at + n] for at, n in zip(starts, lengths, strict=True)] for text in spelt]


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
    backwards = list(reversed(words))
    listing = "\n".join(f"{word} {shape_of(word).upper()}" for word in backwards)
    others = dict.fromkeys(map(ord, set("".join(words))), ".")
    known: dict[str, set[str]] = {}
    examples = []
    for prefix in prefixes:
        places = {ord(letter): str(place) for place, letter in enumerate(dict.fromkeys(prefix))}
        found = dict(zip(listing.translate(others | places).split("\n"), backwards, strict=True))
        seen = known.setdefault(shape_of(prefix), set())
        examples += [prefix + found[key] for key in sorted(found.keys() - seen)]
        seen.update(found)
    return examples
