"""Set up the search for a repair, and hold what it finds to the real cases."""

import functools
import itertools
from collections.abc import Collection, Mapping, Sequence
from typing import NamedTuple

from grader.grading.diagnosis import further_inputs
from grader.grading.diagnosis.probes import Probes
from grader.grading.diagnosis.repair import Confirm, Search
from grader.grading.diagnosis.reruns import Reruns
from grader.grading.layout import Layout, entries, reached
from grader.languages.experiments import (
    Candidate,
    Edit,
    Editor,
    Probe,
    edited,
    line_without_swap,
    without_swap,
)
from grader.model.assignment import Case, Trial
from grader.model.checks import Call, Io
from grader.model.diagnosis import Pointer
from grader.model.finding import Finding
from grader.model.source import Source

_MOST_FAILED, _MOST_PASSED = 12, 12


class Repair(NamedTuple):
    file: str
    # Of the student's own text.
    edits: Candidate
    pointers: Sequence[Pointer]


class Mender:
    def __init__(self, layout: Layout, reruns: Reruns) -> None:
        self._layout, self._reruns, self._probes = layout, reruns, Probes(reruns)
        # What earlier searches, with fewer cases, came to.
        self._earlier: dict[object, Candidate] = {}
        self._in_vain: set[object] = set()
        self._editors: dict[object, Editor | None] = {}

    def repair(
        self,
        source: Source,
        lines: Mapping[str, Collection[int]],
        failed: Sequence[Case],
        cases: Sequence[Case],
    ) -> Repair | None:
        """Edits of these lines that make all `cases` pass. Other faults may be swapped."""
        reruns, layout = self._reruns, self._layout
        file = source.main if source.main in lines else next(iter(lines), "")
        if not file:
            return None
        text, key = source.files[file], (tuple(source.files.items()), min(lines[file]))
        definitions = layout.experiments.definitions(source)
        inside = {n for n, d in definitions.items() if d.file == file and d.first in lines[file]}
        near = [
            c
            for c in cases
            if c in failed or "" in entries(c) or reached(entries(c), definitions) & inside
        ]
        near.sort(key=lambda case: (case not in failed, _size(case)))
        further = self._further(near)
        sanitized = self._sanitized(near[0])

        def confirm(candidate: Candidate) -> Sequence[Probe] | None:
            mended = source._replace(files={**source.files, file: edited(text, candidate)})
            # The others pass, and cannot come to what was changed except as the file loads.
            loading = sorted((case for case in cases if case not in near), key=_size)[:1]
            failure = reruns.first_failure(mended, [*further, *near, *loading, *sanitized])
            return failure and self._probes.failing(*failure)

        found, attempt = (
            self._earlier.get(key),
            (key, *sorted({n for c in failed for n in entries(c)})),
        )
        if attempt in self._in_vain:
            return None
        if not found or confirm(found) is not None:
            found = self._search(source, file, lines[file], failed, [*near, *further], confirm)
        if not found:
            self._in_vain.add(attempt)
            return None
        self._earlier[key] = found
        own = [_without_swap(edit, text) for edit in sorted(found, key=lambda each: each.line)]
        place = reruns.graded.source.place
        pointers = [Pointer(place(file, e.line), "repair", e.idea, e.names) for e in own]
        return Repair(file, tuple(own), pointers)

    def probe(self, source: Source, case: Case) -> tuple[Probe, Finding] | None:
        failure = self._reruns.failure(source, case)
        found = self._probes.failing(*failure) if failure else []
        return (found[0], failure[1]) if found and failure else None

    def _search(
        self,
        source: Source,
        file: str,
        lines: Collection[int],
        failed: Sequence[Case],
        cases: Sequence[Case],
        confirm: Confirm,
    ) -> Candidate | None:
        reruns, program = self._reruns, self._reruns.program(source)
        chosen = sorted(failed, key=_size)[:_MOST_FAILED]
        failures = reruns.each([functools.partial(reruns.failure, source, case) for case in chosen])
        probes = [probe for each in failures if each for probe in self._probes.failing(*each)]
        if not probes:
            return None
        if (key := (id(program), file, *sorted(lines))) not in self._editors:
            material = reruns.assignment.reference
            self._editors[key] = self._layout.experiments.editor(program, file, lines, material)
        editor = self._editors[key]
        if editor is None or not editor.edits:
            return None
        passed = [case for case in cases if case not in failed]
        spread = [
            *chosen,
            *passed[:_MOST_PASSED],
            *(c for c in passed[_MOST_PASSED:] if not c.groups and not c.points),
        ]
        columns = [self._probes.sample(trial) for case in spread for trial in case.trials]
        probes += [p for row in itertools.zip_longest(*columns) for p in row if p]
        distinct = editor.few(list({id(each): each for each in probes}.values()))
        search = Search(editor, distinct, reruns, confirm)
        # A long loop that does end would look like a fault, and cutting it short like a repair.
        is_misread = search.is_cut and not any(each and each[1].is_runaway for each in failures)
        return None if is_misread else search.run()

    def _sanitized(self, case: Case) -> list[Case]:
        """So that a read outside an array, which happens to give the right value, is no repair."""
        checks = [t.check for each in self._reruns.assignment.cases for t in each.trials]
        if not self._reruns.graded.has_sanitizers or any(getattr(c, "sanitize", 0) for c in checks):
            return []
        trials = [
            trial._replace(check=trial.check._replace(sanitize=True))
            for trial in case.trials
            if isinstance(trial.check, Io | Call)
        ]
        return [Case(f"\0sanitized {case.name}", (), trials)] if trials else []

    def _further(self, cases: Sequence[Case]) -> list[Case]:
        trials: dict[str, list[Trial]] = {}
        for trial in (trial for case in cases for trial in case.trials):
            if isinstance(trial.check, Call):
                trials.setdefault(trial.check.function, []).append(trial)
        made = []
        for function, alike in trials.items():
            name = f"\0{function} {len(alike)}"
            make = functools.partial(further_inputs.for_function, alike, self._reruns)
            more = self._reruns.graded.once(name, make)
            made += [Case(name, (), [more])] if more else []
        return made


def _size(case: Case) -> int:
    """In steps, so that cases of about one size keep their order."""
    return (case.size + sum(len(getattr(t.check, "stdin", "")) for t in case.trials)) // 200


def _without_swap(edit: Edit, text: str) -> Edit:
    start, end = (len(without_swap(text[:at])) for at in (edit.start, edit.end))
    return edit._replace(start=start, end=end, line=line_without_swap(text, edit.line))
