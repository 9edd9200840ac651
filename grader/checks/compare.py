"""Compare text, and lay out the difference so that a beginner can see it."""

import os
import re
import unicodedata
from collections.abc import Sequence

from grader.model.grade import Line
from grader.model.text import printable, shorten

WIDTH = 76
# A minus sign or a decimal point is part of its number.
_PUNCTUATION = re.compile(r"[!\"'(),:;?\[\]‘’“”]|(?<!\d)\.|\.(?!\d)|-(?!\d)")  # noqa: RUF001


def normalise(text: str, ignore: Sequence[str]) -> str:
    if "case" in ignore:
        text = text.casefold()
    if "punctuation" in ignore:
        text = _PUNCTUATION.sub("", text)
    return "".join(text.split()) if "spacing" in ignore else text.rstrip()


def difference(expected: str, got: str, labels: Sequence[str] = ("expected", "got")) -> list[Line]:
    """Two lines, cut to a window around their first difference, which is marked."""
    expected, got = printable(expected), printable(got)
    column = len(os.path.commonprefix([expected, got]))  # noqa: RUF071
    start = 0 if column < WIDTH - 12 else column - WIDTH // 2
    lead = "..." if start else ""
    lines = [
        Line(labels[0], shorten(lead + expected[start:], WIDTH)),
        Line(labels[1], shorten(lead + got[start:], WIDTH), len(lead) + column - start),
    ]
    wanted, found = expected[column : column + 1], got[column : column + 1]
    if " " in (wanted, found) or not (wanted + found).isascii():
        lines.append(Line("note", f"at the mark, expected {_name(wanted)} but got {_name(found)}"))
    return lines


def block(label: str, text: str, first: int = 8, last: int = 0) -> list[Line]:
    """The start of a text, and its end if `last` is given."""
    lines = text.removesuffix("\n").split("\n") if text else ["(nothing)"]
    if len(lines) > first + last + 1:
        gap = f"... {len(lines) - first - last:,} more lines ..." if last else "..."
        lines = [*lines[:first], gap, *lines[len(lines) - last :]]
    return [Line("" if i else label, shorten(line, WIDTH)) for i, line in enumerate(lines)]


def _name(character: str) -> str:
    if character in ("", " "):
        return "a space" if character else "the end of the line"
    if character.isascii():
        return f'"{character}"'
    return f"{character} (U+{ord(character):04X} {unicodedata.name(character, '')})"
