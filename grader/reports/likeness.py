"""Two programs that are alike, as staff are shown them."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.model.source import Files
from grader.model.text import printable, shorten

_MOST_LINES = 500
_MOST_WIDTH = 200


class CodeLine(NamedTuple):
    # 0 for the name of a file, or a word on what is left out.
    number: int
    text: str
    is_shared: bool = False


class Side(NamedTuple):
    name: str
    id: str
    files: Files
    # By file, the lines that the other side has too. Only the first pairs have them.
    shared: Mapping[str, Sequence[int]]

    def lines(self) -> Iterator[CodeLine]:
        room = _MOST_LINES
        for file, numbers in self.shared.items():
            shared, lines = set(numbers), self.files[file].rstrip().split("\n")
            yield CodeLine(0, printable(file))
            start = min(numbers) - 1 if len(lines) > room else 0
            for number, text in enumerate(lines[start : start + room], start + 1):
                shown = printable(shorten(text.expandtabs(4), _MOST_WIDTH))
                yield CodeLine(number, shown, number in shared)
            if (room := room - len(lines)) <= 0:
                yield CodeLine(0, "The rest is not shown.")
                return


class Likeness(NamedTuple):
    score: float
    passages: int
    # Whether `other` is of an earlier term.
    is_earlier: bool
    one: Side
    other: Side
