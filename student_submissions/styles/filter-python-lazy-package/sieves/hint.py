from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from . import rules


def tokens(lines: Iterable[str]) -> Iterator[str]:
    for line in lines:
        yield from line.split()


@dataclass(frozen=True, slots=True)
class Hint:
    guess: str
    marks: str

    def __call__(self, word: str) -> bool:
        return rules.can_match(word, self.guess, self.marks)

    def __str__(self) -> str:
        return self.guess
