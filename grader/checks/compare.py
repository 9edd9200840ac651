"""Compare text, and lay out the difference so that a beginner can see it."""

import os
import re
import unicodedata
from collections.abc import Mapping, Sequence

from grader.model.grade import Line
from grader.model.text import printable, shorten

WIDTH = 76
_MOST_FILES = 3
# A minus sign or a decimal point is part of its number.
_PUNCTUATION = re.compile(r"[!\"'(),:;?\[\]‘’“”]|(?<!\d)\.|\.(?!\d)|-(?!\d)")  # noqa: RUF001


def normalise(text: str, ignore: Sequence[str]) -> str:
    if "case" in ignore:
        text = text.casefold()
    if "punctuation" in ignore:
        text = _PUNCTUATION.sub("", text)
    return "".join(text.split()) if "spacing" in ignore else text.rstrip()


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


def block(label: str, text: str, first: int = 8, last: int = 0) -> list[Line]:
    """The start of a text, and its end if `last` is given."""
    lines = text.removesuffix("\n").split("\n") if text else ["(nothing)"]
    if len(lines) > first + last + 1:
        gap = f"... {len(lines) - first - last:,} more lines ..." if last else "..."
        lines = [*lines[:first], gap, *lines[len(lines) - last :]]
    return [Line("" if i else label, shorten(line, WIDTH)) for i, line in enumerate(lines)]


def files(contents: Mapping[str, str]) -> list[Line]:
    """What each of a few files holds, in one line."""
    shown = []
    for name, text in list(contents.items())[:_MOST_FILES]:
        lines = text.splitlines()
        holds = f'"{text[:WIDTH]}"'
        if len(lines) > 1 and len(set(lines)) == 1:
            holds = f'"{lines[0]}" on each of its {len(lines):,} lines'
        shown.append(Line("file", shorten(printable(f"{name} holds {holds}"), WIDTH)))
    return shown


def _name(character: str) -> str:
    if character in ("", " "):
        return "a space" if character else "the end of the line"
    if character.isascii():
        return f'"{character}"'
    return f"{character} (U+{ord(character):04X} {unicodedata.name(character, '')})"
