"""Pairs of programs, by how much they share that the rest of the class does not."""

import heapq
import itertools
import math
import operator
from array import array
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from grader.model.source import Files
from grader.similarity import passages

_MOST_PAIRS = 1000
_LEAST_SCORE = 10
# A passage counts for nothing if more than this share of the programs hold it,
_COMMON_SHARE = 0.1
# unless they are so few that they could all be copies of one,
_FEW = 5
# and always if they are this many, which also bounds the work.
_MANY = 100
# A program with less than this many passages of its own cannot reach the top score.
_ENOUGH = 20


class Pair(NamedTuple):
    """`one` and `other` are positions in the list of programs."""

    one: int
    other: int
    # From 0 to 100.
    score: float
    shared: int


class Comparison:
    def __init__(self, programs: Sequence[Files], starters: Sequence[Files]) -> None:
        self._programs = programs
        given = {passage.hash for files in starters for passage in passages.of(files)}
        hashes = [
            array("q", sorted({passage.hash for passage in passages.of(files)} - given))
            for files in programs
        ]
        most = min(_MANY, max(_FEW, _COMMON_SHARE * len(programs)))
        self._full = _weight(2, most)
        self._sizes = [0] * len(programs)
        # For each program: by hash, who else holds each of its passages that count.
        self._shared: list[dict[int, Sequence[int]]] = [{} for _ in programs]
        self._most = most
        for hash_, holders in _holders(hashes):
            for holder in holders if len(holders) <= most else ():
                self._sizes[holder] += _weight(len(holders), most)
                if len(holders) > 1:
                    self._shared[holder][hash_] = holders

    def pairs(self, among: int) -> list[Pair]:
        """The most alike first. One of each pair is among the first `among` programs."""
        found = (pair for one in range(among) for pair in self._pairs_of(one))
        return heapq.nsmallest(_MOST_PAIRS, found, key=lambda p: (-p.score, -p.shared, p[:2]))

    def lines(self, one: int, other: int) -> Mapping[str, Sequence[int]]:
        """By file, those of `one` that hold what it shares with `other`."""
        shared = self._shared[one].keys() & self._shared[other].keys()
        lines: dict[str, set[int]] = {}
        for passage in passages.of(self._programs[one]):
            if passage.hash in shared:
                lines.setdefault(passage.file, set()).update(t.line for t in passage.tokens)
        return {file: sorted(numbers) for file, numbers in lines.items()}

    def _pairs_of(self, one: int) -> Iterator[Pair]:
        by_weight: dict[int, list[Sequence[int]]] = {}
        for holders in self._shared[one].values():
            by_weight.setdefault(_weight(len(holders), self._most), []).append(holders)
        weights, counts = Counter[int](), Counter[int]()
        for weight, lists in by_weight.items():
            for other, count in Counter(itertools.chain.from_iterable(lists)).items():
                if other > one:
                    weights[other] += weight * count
                    counts[other] += count
        for other, weight in weights.items():
            size = max(min(self._sizes[one], self._sizes[other]), _ENOUGH * self._full)
            if (score := round(100 * weight / size, 1)) >= _LEAST_SCORE:
                yield Pair(one, other, score, counts[other])


def _weight(holders: int, most: float) -> int:
    """The more programs hold a passage, the less it says."""
    return 1 + int(math.log2(most / max(holders, 2)))


def _holders(hashes: Sequence[Sequence[int]]) -> Iterator[tuple[int, list[int]]]:
    """Merged from sorted arrays, since a table of every passage would take ten times the memory."""
    streams = (zip(each, itertools.repeat(number)) for number, each in enumerate(hashes))
    for hash_, found in itertools.groupby(heapq.merge(*streams), operator.itemgetter(0)):
        yield hash_, [number for _, number in found]
