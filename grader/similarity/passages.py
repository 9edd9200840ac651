"""A program as the hashes of its passages: every few tokens in a row."""

import zlib
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from grader.model.source import Files
from grader.similarity import tokens
from grader.similarity.tokens import Token

_LENGTH = 10


class Passage(NamedTuple):
    hash: int
    file: str
    tokens: Sequence[Token]


def of(files: Files) -> Iterator[Passage]:
    for name, text in files.items():
        for run in tokens.runs(name, text):
            codes = _codes(run)
            for start in range(len(run) - _LENGTH + 1):
                window = enumerate(codes[start : start + _LENGTH])
                # A name that was last used before the passage is new in it.
                shape = tuple([0 if code > position else code for position, code in window])
                yield Passage(hash(shape), name, run[start : start + _LENGTH])


def _codes(run: Sequence[Token]) -> list[int]:
    """A name is how far back it was last used, whatever it is called. The rest are negative."""
    last: dict[str, int] = {}
    codes = []
    for position, (text, is_name, _) in enumerate(run):
        if is_name:
            codes.append(position - last.get(text, position))
            last[text] = position
        else:
            codes.append(-2 - zlib.crc32(text.encode("utf-8", "replace")))
    return codes
