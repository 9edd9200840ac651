"""Lay out texts, and the difference between two, so that a beginner can see it."""

import os
import unicodedata
from collections.abc import Sequence
from typing import NamedTuple

from grader.model.text import number, printable, shorten

WIDTH = 76


class Line(NamedTuple):
    """One line of evidence. An empty label continues the line above."""

    label: str
    text: str
    # Where it first differs from the line above.
    column: int | None = None


def difference(
    expected: str, got: str, labels: Sequence[str] = ("expected", "got"), familiar: str = ""
) -> list[Line]:
    """Two lines, cut to a window around their first difference, which is marked.

    A space is named, and so is an unusual character that is neither expected nor in `familiar`.
    """
    expected, got = printable(expected), printable(got)
    column = len(os.path.commonprefix([expected, got]))  # noqa: RUF071
    start = 0 if column < WIDTH - 12 else column - WIDTH // 2
    lead = "..." if start else ""
    lines = [
        Line(labels[0], shorten(lead + expected[start:], WIDTH)),
        Line(labels[1], shorten(lead + got[start:], WIDTH), len(lead) + column - start),
    ]
    wanted, found = expected[column : column + 1], got[column : column + 1]
    strange = not (wanted + found).isascii() and found not in expected and found not in familiar
    if " " in (wanted, found) or strange:
        lines.append(Line("note", f"at the mark, expected {_name(wanted)} but got {_name(found)}"))
    return lines


def block(label: str, text: str, first: int = 8, last: int = 0, spaces: bool = False) -> list[Line]:
    """The start of a text, and its end if `last` is given. `spaces` shows those at line ends."""
    lines = text.removesuffix("\n").split("\n") if text else ["(nothing)"]
    if len(lines) > first + last + 1:
        gap = f"... {len(lines) - first - last:,} more lines ..." if last else "..."
        lines = [*lines[:first], gap, *lines[len(lines) - last :]]
    return listing(label, [with_ends(line) for line in lines] if spaces else lines)


def listing(label: str, texts: Sequence[str]) -> list[Line]:
    return [Line("" if n else label, shorten(text, WIDTH)) for n, text in enumerate(texts)]


def out_of(score: float, most: float) -> str:
    return f"{number(score)}/{number(most)}"


def with_ends(text: str) -> str:
    """In quotes, if it starts or ends with a space that could not be seen otherwise."""
    return text if text == text.strip(" ") else f'"{text}"'


def _name(character: str) -> str:
    if character in ("", " "):
        return "a space" if character else "the end of the line"
    if character.isascii():
        return f'"{character}"'
    return f"{character} (U+{ord(character):04X} {unicodedata.name(character, '')})"
