"""Find the functions that are at fault, by putting the reference's in their place.

What these runs print or return is never kept: only whether they pass.
"""

from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from grader.grading.diagnosis.layout import Layout, entries, reached
from grader.grading.diagnosis.reruns import Reruns
from grader.model.assignment import Case
from grader.model.source import Source


class Suspect(NamedTuple):
    # Several if no case passed until all of them were replaced.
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
        self._sources: dict[frozenset[str], Source | None] = {frozenset(): self._source}

    def source(self, names: Collection[str]) -> Source | None:
        key, reference = frozenset(names), self._layout.assignment.reference
        if key not in self._sources and reference:
            self._sources[key] = self._layout.experiments.swapped(
                self._source, reference, key, self._shared
            )
        return self._sources.get(key)

    def suspects(self, failed: Sequence[Case]) -> list[Suspect]:
        """A case that is in none of them fails for a reason outside the shared functions."""
        groups: list[list[str]] = []
        order = sorted(failed, key=lambda case: len(self._within_reach(case)))
        pending, outside = list(order), []
        while pending:
            case, known = pending.pop(0), {name for group in groups for name in group}
            if group := self._fewest(case, known):
                groups.append(group)
                passing = self._passing(known | set(group), pending)
                pending = [each for each in pending if each not in passing]
            else:
                outside.append(case)
        every = {name for group in groups for name in group}
        explained = [case for case in order if case not in outside]
        found = []
        for group in groups:
            near = [case for case in explained if self._within_reach(case) & set(group)]
            without = self._passing(every - set(group), near) if len(groups) > 1 else []
            cases = [case for case in near if case not in without]
            mended = self._passing(group, cases) if len(groups) > 1 else cases
            cases.sort(key=lambda case: (entries(case).isdisjoint(group), case not in mended))
            found += [Suspect(group, cases, mended)] if cases else []
        return found

    def cleared(self, name: str, cases: Sequence[Case], failed: Mapping[str, object]) -> bool:
        """Whether it has cases of its own, and passes them all."""
        own = [case for case in cases if entries(case) == {name}]
        return bool(own) and not any(case.name in failed for case in own)

    def _fewest(self, case: Case, known: set[str]) -> list[str]:
        """Which must be replaced besides. A caller is let off before what it calls."""
        rest = sorted(self._within_reach(case) - known, key=lambda n: (-len(self._reach({n})), n))
        if not rest or not self._passing(known | set(rest), [case]):
            return []
        for name in list(rest):
            others = [each for each in rest if each != name]
            if others and self._passing(known | set(others), [case]):
                rest = others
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
