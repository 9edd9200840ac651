"""Find the functions that are at fault, by putting the reference's in their place.

What these runs print or return is never kept: only whether they pass.
"""

import functools
import itertools
import operator
from collections.abc import Collection, Sequence
from typing import NamedTuple

from grader.grading.diagnosis.reruns import Reruns
from grader.grading.layout import Layout, entries, reached
from grader.model.assignment import Case, Trial
from grader.model.checks import Call
from grader.model.source import Source

_MOST_CALLS = 2000


class Suspect(NamedTuple):
    # Several if it is not known which of them is at fault.
    functions: Sequence[str]
    # The cases that still fail when every other suspect is replaced, the plainest first.
    cases: Sequence[Case]
    # Those that pass when only this one is.
    mended: Sequence[Case]


class Swap:
    def __init__(self, layout: Layout, reruns: Reruns) -> None:
        self._layout, self._reruns, self._source = layout, reruns, reruns.graded.source
        self._own = layout.experiments.definitions(self._source)
        self._shared = [name for name in layout.asked if name in layout.reference]
        self._found: set[str] = set()
        self._sources: dict[frozenset[str], Source | None] = {frozenset(): self._source}

    def source(self, names: Collection[str]) -> Source | None:
        key, reference = frozenset(names), self._layout.assignment.reference
        if key not in self._sources and reference:
            self._sources[key] = self._layout.experiments.swapped(
                self._source, reference, key, self._shared
            )
        return self._sources.get(key)

    def suspects(self, failed: Sequence[Case], cleared: Collection[str]) -> list[Suspect]:
        """A case that is in none of them fails for a reason outside the shared functions."""
        order = sorted(map(_abridged, failed), key=lambda case: len(self._within_reach(case)))
        # Each group, with the cases that it has a part in.
        groups: dict[tuple[str, ...], list[Case]] = {}
        pending, outside, known = list(order), [], set[str]()
        while pending:
            source = self.source(known)
            at = self._reruns.first_failing(source, pending) if known and source else 0
            if at is None:
                break
            case, pending = pending[at], pending[at + 1 :]
            if group := self._fewest(case, known, cleared):
                # One that passes its own cases may be needed only because it shares out the work
                # with the other in another way than the reference does.
                is_joint = not set(group).isdisjoint(cleared)
                parts = [tuple(group)] if is_joint else [(name,) for name in group]
                groups |= {part: [case] for part in parts}
                known |= set(group)
            else:
                # Each of these would run until it is stopped, to show the same again.
                alike = [other for other in pending if self._hang_alike(case, other)]
                outside += [case, *alike]
                pending = [other for other in pending if other not in alike]
        explained = [case for case in order if case not in outside]
        needs = self._reruns.each(
            [functools.partial(self._needs, c, list(groups)) for c in explained]
        )
        whole, found = {case.name: case for case in failed}, []
        for names, first in groups.items():
            pairs = list(zip(explained, needs, strict=True))
            alone = [case for case, needed in pairs if needed == [names]]
            mended = self._passing(names, alone) if len(groups) > 1 else alone
            cases = [case for case, needed in pairs if names in needed or case in first]
            cases.sort(key=lambda case: (entries(case).isdisjoint(names), case not in mended))
            found.append(
                Suspect(names, *([whole[c.name] for c in each] for each in (cases, mended)))
            )
        return found

    def surely_mended(self, suspect: Suspect) -> list[Case]:
        """The large cases in full, too."""
        large = [case for case in suspect.mended if _abridged(case) is not case]
        passing = self._passing(suspect.functions, large)
        return [case for case in suspect.mended if case not in large or case in passing]

    def _hang_alike(self, one: Case, other: Case) -> bool:
        findings = [self._reruns.findings[case.name] for case in (one, other)]
        return entries(one) == entries(other) and all(each.is_runaway for each in findings)

    def _needs(self, case: Case, groups: Sequence[tuple[str, ...]]) -> list[tuple[str, ...]]:
        """Those without which it fails. Two are enough to know that no one fix will mend it."""
        near = [group for group in groups if self._within_reach(case) & set(group)]
        near.sort(key=entries(case).isdisjoint)
        every = {name for group in groups for name in group}

        def is_needed(group: tuple[str, ...]) -> bool:
            source = self.source(every - set(group))
            return len(near) == 1 or not source or bool(self._reruns.failure(source, case))

        return list(itertools.islice(filter(is_needed, near), 2)) or near[:1]

    def _fewest(self, case: Case, known: set[str], cleared: Collection[str]) -> list[str]:
        """Which must be replaced besides. A caller is let off before what it calls."""
        rest = sorted(self._within_reach(case) - known, key=lambda n: (-len(self._reach({n})), n))
        # Those that were needed before are likely, and those that pass their own cases are not.
        guesses = (
            [n for n in rest if n in self._found],
            [n for n in rest if n not in cleared],
            rest,
        )
        enough = (each for each in guesses if each and self._passing(known | set(each), [case]))
        rest = next(enough, [])
        # Many at a time first, since most are not needed.
        for size in dict.fromkeys([max(1, len(rest) // 3), 1]):
            for part in [rest[start : start + size] for start in range(0, len(rest), size)]:
                others = [each for each in rest if each not in part]
                if others and self._passing(known | set(others), [case]):
                    rest = others
        self._found.update(rest)
        return sorted(rest)

    def _passing(self, names: Collection[str], cases: Sequence[Case]) -> list[Case]:
        source = self.source(names)
        return self._reruns.passing(source, cases) if source else []

    def _within_reach(self, case: Case) -> set[str]:
        starts = entries(case)
        return set(self._shared) if "" in starts else self._reach(starts)

    def _reach(self, starts: set[str]) -> set[str]:
        both = reached(starts, self._own) | reached(starts, self._layout.reference)
        return both & set(self._shared)


def _abridged(case: Case) -> Case:
    """Of a very large case, calls that are evenly spread. It is the same case if it is small."""

    def cut(trial: Trial) -> Trial:
        check = trial.check
        if (
            not isinstance(check, Call)
            or check.each_of
            or check.inputs.count("\n") < 4 * _MOST_CALLS
        ):
            return trial
        step = check.inputs.count("\n") // _MOST_CALLS
        inputs, answers = (
            "\n".join(text.split("\n")[::step]) for text in (check.inputs, check.answers)
        )
        return trial._replace(check=check._replace(inputs=inputs, answers=answers))

    trials = list(map(cut, case.trials))
    return case if all(map(operator.is_, trials, case.trials)) else case._replace(trials=trials)
