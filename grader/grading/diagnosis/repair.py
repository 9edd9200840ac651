"""Search for up to three small edits that make every case pass. It is bounded by tries."""

import functools
import itertools
import math
from collections.abc import Callable, Iterable, Iterator, Sequence

from grader.grading.diagnosis.reruns import Reruns
from grader.languages.experiments import Candidate, Edit, Editor, Probe

MOST_EDITS = 3
# What the probes that every candidate meets may cost. The others are for those that pass these.
_FIRST_PROBES_COST = 900
_BATCH_COST = 110_000
# Of what is left of the budget, for candidates with one, two and three edits.
_SHARES = (0.7, 0.6, 1)
_BEAM = 6
_MOST_CONFIRMATIONS = 5
# Runs the real cases. It gives None if all pass, or else probes that show a failure.
Confirm = Callable[[Candidate], Sequence[Probe] | None]


class Search:
    def __init__(
        self, editor: Editor, probes: Sequence[Probe], reruns: Reruns, confirm: Confirm
    ) -> None:
        self._editor, self._reruns, self._confirm = editor, reruns, confirm
        self._confirmations = _MOST_CONFIRMATIONS
        coverage = editor.cover(probes)
        (scores,) = editor.score([()], probes)
        failing = [each.lines for each, score in zip(coverage, scores, strict=True) if score < 1]
        passing = [each.lines for each, score in zip(coverage, scores, strict=True) if score == 1]
        self.is_cut = any(each.is_cut for each in coverage)
        self._reached = set().union(*failing)

        @functools.cache
        def suspicion(line: int) -> float:
            """Ochiai's: high for a line that failing runs cover and passing ones do not."""
            failed, passed = (sum(line in lines for lines in runs) for runs in (failing, passing))
            return failed / math.sqrt(len(failing) * (failed + passed)) if failed else 0

        self._edits = sorted(
            editor.edits, key=lambda e: (e.cost, -suspicion(e.needs_line or e.line), e[:3])
        )
        self._edits = self._edits if failing else []
        self._first, self._rest, self._cost = _split(probes, [c.cost for c in coverage], scores)
        self._cost += editor.overhead
        known = dict(zip(map(id, probes), scores, strict=True))
        self._scores: dict[tuple[object, ...], tuple[Candidate, list[float]]] = {
            (): ((), [known[id(each)] for each in self._first])
        }

    def run(self) -> Candidate | None:
        budget = self._editor.budget
        for size, share in enumerate(_SHARES, 1):
            kept = (1 - share) * budget
            fresh = (each for each in self._candidates(size) if _key(each) not in self._scores)
            while budget > kept and self._confirmations:
                batch = list(
                    {
                        _key(c): c
                        for c in itertools.islice(fresh, max(8, _BATCH_COST // self._cost))
                    }.values()
                )
                if not batch:
                    break
                budget -= len(batch) * self._cost
                if found := self._try(batch):
                    return found
        return None

    def _candidates(self, size: int) -> Iterator[Candidate]:
        if size == 1:
            yield from (
                (e,) for e in self._edits if e.needs_line in self._reached or not e.needs_line
            )
            return
        # First those edits that did some good on their own, then all in their order.
        before = self._scores[()][1]
        helpful = [
            candidate[0]
            for candidate, row in self._ranked(1)
            if any(new > old for new, old in zip(row, before, strict=False))
        ]
        starts = self._best(size - 1)
        yield from self._joined(starts, helpful[:30])
        cheap = [edit for edit in self._edits if edit.cost <= 2]
        yield from self._joined(starts[:2], cheap)
        yield from self._joined(starts[2:], [edit for edit in cheap if edit.cost <= 1])
        yield from self._joined(starts[:1], self._edits)
        yield from self._joined(starts, self._edits)

    def _joined(self, starts: Sequence[Candidate], edits: Iterable[Edit]) -> Iterator[Candidate]:
        for edit, start in itertools.product(edits, starts):
            if all(self._editor.fit(edit, other) for other in start):
                yield (*start, edit)

    def _ranked(self, size: int) -> list[tuple[Candidate, list[float]]]:
        def merit(pair: tuple[Candidate, list[float]]) -> float:
            candidate, row = pair
            # Among equals the plainer edit is likelier to be the true one.
            return (
                sum(row[: len(self._first)])
                + sum(row[len(self._first) :]) / 100
                - 0.6 * _cost(candidate)
            )

        return sorted(
            (p for p in self._scores.values() if len(p[0]) == size), key=merit, reverse=True
        )

    def _best(self, size: int) -> list[Candidate]:
        """The best of each behaviour, if it is better in some way than the program as it is."""
        before, best = self._scores[()][1], dict[tuple[float, ...], Candidate]()
        for candidate, row in self._ranked(size):
            if any(new > old for new, old in zip(row, before, strict=False)):
                best.setdefault(tuple(row), candidate)
        # A misspelt name may only move the crash along.
        plain = [c for c, _ in self._ranked(size) if c[-1].idea == "unknown name"]
        return [*best.values(), *plain[:_BEAM]][:_BEAM]

    def _try(self, batch: list[Candidate]) -> Candidate | None:
        rows = self._score(batch, self._first)
        self._scores |= {_key(c): (c, row) for c, row in zip(batch, rows, strict=True)}
        left, probes = [c for c, row in zip(batch, rows, strict=True) if min(row) == 1], self._rest
        while left and self._confirmations:
            left = self._passing(left, probes)
            if not left:
                break
            best = min(left, key=_cost)
            fewer = [c for size in range(1, len(best)) for c in itertools.combinations(best, size)]
            # An edit that is not needed would point at a line that is right.
            fewer = [each for each in fewer if _key(each) not in self._scores]
            if fewer and (found := self._try(fewer)):
                return found
            self._confirmations -= 1
            if (shown := self._confirm(best)) is None:
                return best
            left.remove(best)
            self._rest, probes = [*shown, *self._rest], list(shown)
        return None

    def _passing(self, candidates: list[Candidate], probes: Sequence[Probe]) -> list[Candidate]:
        step = self._editor.probes_at_once
        for start in range(0, len(probes), step):
            rows = self._score(candidates, probes[start : start + step])
            for candidate, row in zip(candidates, rows, strict=True):
                self._scores[_key(candidate)][1].extend(row)
            candidates = [c for c, row in zip(candidates, rows, strict=True) if min(row) == 1]
        return candidates

    def _score(self, candidates: Sequence[Candidate], probes: Sequence[Probe]) -> list[list[float]]:
        size = max(self._editor.least_batch, -(-len(candidates) // self._reruns.sandbox.size))
        parts = [candidates[start : start + size] for start in range(0, len(candidates), size)]
        done = self._reruns.each(
            [functools.partial(self._editor.score, part, probes) for part in parts]
        )
        return [row for rows in done for row in rows]


def _split(
    probes: Sequence[Probe], costs: Sequence[int], scores: Sequence[float]
) -> tuple[list[Probe], list[Probe], int]:
    """Failing and passing ones take turns, so that a candidate is held to both."""
    order = sorted(range(len(probes)), key=lambda n: costs[n] // 200)
    failing, passing = ([n for n in order if (scores[n] < 1) == side] for side in (True, False))
    mixed = [n for pair in itertools.zip_longest(failing, passing) for n in pair if n is not None]
    totals = list(itertools.accumulate(costs[n] for n in mixed))
    count = max(1, sum(total <= _FIRST_PROBES_COST for total in totals))
    return [probes[n] for n in mixed[:count]], [probes[n] for n in mixed[count:]], totals[count - 1]


def _key(candidate: Candidate) -> tuple[object, ...]:
    return tuple(sorted(edit[:3] for edit in candidate))


def _cost(candidate: Candidate) -> int:
    return sum(edit.cost for edit in candidate)
