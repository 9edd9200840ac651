"""From failed cases to faults: swap, then trace, then repair, then name any known mistake."""

from collections.abc import Collection, Mapping, Sequence

from grader.grading import mistakes
from grader.grading.diagnosis import signs
from grader.grading.diagnosis.mending import Mender, Repair
from grader.grading.diagnosis.repair import MOST_EDITS
from grader.grading.diagnosis.reruns import Reruns
from grader.grading.diagnosis.swap import Suspect, Swap
from grader.grading.layout import Layout, entries, reached
from grader.languages.experiments import edited
from grader.model.assignment import Case
from grader.model.diagnosis import Diagnosis, Fault, Pointer
from grader.model.finding import Finding
from grader.model.source import Source

# A program with more faults than this is not a few edits away from a right one.
_MOST_SEARCHES = 3
_MOST_TRACES = 4
_SAME_IDEAS = {"ran off": ("no return",), "first pass": ("return in loop", "in loop")}


class Investigation:
    """It keeps what it has run, so that asking again about more cases costs little."""

    def __init__(self, reruns: Reruns, repairs: bool) -> None:
        self._most_searches = _MOST_SEARCHES if repairs else 0
        self._reruns, self._source = reruns, reruns.graded.source
        self._layout = layout = Layout(reruns.assignment)
        self._swap, self._mender = Swap(layout, reruns), Mender(layout, reruns)
        self._definitions = layout.experiments.definitions(self._source)
        self._cases: Sequence[Case] = ()
        self._findings: Mapping[str, Finding] = {}
        self._cleared: set[str] = set()
        self._repairs: list[Repair | None] = []

    def run(self, cases: Sequence[Case], findings: Mapping[str, Finding]) -> Diagnosis:
        """`findings` are of the failed ones among `cases`, which are all of behaviour.

        Experiments on a loop that does not end are slow, and its line is already the answer.
        """
        self._reruns.findings = self._findings = findings
        stuck = [case for case in cases if case.name in findings and findings[case.name].is_runaway]
        loops = self._of_loops(stuck)
        told = {name for fault in loops for name in fault.cases}
        others = {name: finding for name, finding in findings.items() if name not in told}
        found = (
            self.in_full([c for c in cases if c.name not in told], others)
            if others
            else Diagnosis()
        )
        return Diagnosis([*map(self._with_functions, loops), *found.faults]) if loops else found

    def in_full(self, cases: Sequence[Case], findings: Mapping[str, Finding]) -> Diagnosis:
        """With every experiment, on endless loops too."""
        self._cases, self._findings, self._repairs = cases, findings, []
        failed = [case for case in cases if case.name in findings]
        self._reruns.findings = findings
        passed = {name for case in cases for name in entries(case)}
        # Those that have cases of their own, and pass them all.
        self._cleared = passed - {name for case in failed for name in entries(case)}
        is_begun = any(each.is_function for each in self._definitions.values())
        suspects = self._swap.suspects(failed, self._cleared) if is_begun else []
        replaced = {name for suspect in suspects for name in suspect.functions}
        rest = [case for case in failed if not any(case in each.cases for each in suspects)]
        faults = [fault for each in suspects for fault in self._of_suspect(each, replaced, rest)]
        faults += self._of_rest(rest, replaced) if rest else []
        return Diagnosis(list(map(self._with_functions, faults)), self._repaired())

    def _of_loops(self, stuck: Sequence[Case]) -> list[Fault]:
        """A fault for each loop that these cases were seen not to leave."""
        loops: dict[object, list[Pointer]] = {}
        homes: dict[str, object] = {}
        traces = 0
        # A call is quicker to trace than a whole run, and says more.
        for case in sorted(stuck, key=lambda case: case.kind != "call"):
            pointers, starts = signs.crash(self._findings[case.name]), entries(case)
            near = reached(starts, self._definitions)
            known = [
                key
                for key, (pointer, *_) in loops.items()
                if "" in starts
                or self._layout.function_at(self._source, *pointer.place[:2]) in near
            ]
            if not (pointers or known) and traces < _MOST_TRACES:
                traces += 1
                pointers = self._pointers(self._source, (), case, None)
            if pointers:
                known = [pointers[0].place[:2]]
                loops.setdefault(known[0], pointers)
            if known:
                homes[case.name] = known[0]
        return [
            self._fault([name for name, home in homes.items() if home == key], pointers)
            for key, pointers in loops.items()
        ]

    def _with_functions(self, fault: Fault) -> Fault:
        def named(pointer: Pointer) -> Pointer:
            function = self._layout.function_at(self._source, *pointer.place[:2])
            return pointer._replace(place=pointer.place._replace(function=function))

        return fault._replace(pointers=list(map(named, fault.pointers)))

    def _of_suspect(
        self, suspect: Suspect, replaced: set[str], rest: Sequence[Case]
    ) -> list[Fault]:
        names, graded = suspect.functions, self._reruns.graded
        source = self._swap.source(replaced - set(names)) or self._source
        empty = [p for n in names for p in signs.not_started(graded, n, self._definitions.get(n))]
        others = [case for case in self._cases if case not in rest]
        lines = self._layout.lines_of(names, source)
        repair = self._repair(source, {} if empty else lines, suspect.cases, others)
        first, pointers = suspect.cases[0], empty
        # Without a repair, a failure of another kind may show more.
        kinds = {self._findings[c.name].reason: c for c in reversed(suspect.mended)}
        for case in [] if empty else [first, *([] if repair else reversed(kinds.values()))]:
            if pointers := self._pointers(source, names, case, repair):
                first = case
                break
        blamed = [name for name in names if name not in self._cleared] or names
        is_all = repair and source is self._source
        mended = [c.name for c in (suspect.mended if is_all else self._swap.surely_mended(suspect))]
        own_lines = {name: self._layout.lines_of([name], self._source) for name in names}
        homes = {
            n: [p for p in pointers if p.place.line in own_lines[n].get(p.place.file, ())]
            for n in names
        }
        mistake = self._mistake(set(names), source)
        faults = []
        for name in [name for name in names if homes[name]] if repair else blamed:
            definition = self._definitions.get(name)
            found = homes[name] or signs.unfinished(self._source, name, definition)
            cases = list(dict.fromkeys(case.name for case in (first, *suspect.cases)))
            own = (
                mended
                if len(names) == 1 or sum(map(bool, homes.values())) == bool(repair) == 1
                else []
            )
            file = definition.file if definition else self._source.main
            faults.append(Fault(file, name, cases, found, True, own, mistake=mistake))
        return faults

    def _of_rest(self, failed: Sequence[Case], replaced: set[str]) -> list[Fault]:
        """These fail though every suspect is replaced, or there is no reference."""
        source = self._swap.source(replaced) or self._source
        starts = {name for case in failed for name in entries(case)}
        lines = {
            path: every for path, every in _all_lines(source).items() if path in self._source.files
        }
        # Those were tried among the others, and replacing them mended nothing here.
        cleared = [
            n for n in self._layout.asked if self._swap.source([n]) and n in self._definitions
        ]
        for name, each in self._layout.experiments.definitions(source).items():
            if name in cleared and name not in starts and each.file in lines:
                lines[each.file] -= set(range(each.first, each.last + 1))
        graded = self._reruns.graded
        empty = {n: signs.not_started(graded, n, self._definitions.get(n)) for n in sorted(starts)}
        repair = self._repair(source, {} if any(empty.values()) else lines, failed, self._cases)
        names = [case.name for case in failed]
        if repair:
            pointers = self._pointers(source, (), failed[0], repair)
            mended = self._reruns.passing(self._with([repair]), failed) if replaced else failed
            faults = [self._fault(names, pointers)._replace(mended=[case.name for case in mended])]
        else:
            faults = self._one_by_one(failed, source, empty)
        function = faults[0].function if len(faults) == 1 else ""
        located = {function} & set(self._layout.asked)
        # Without a swap, a mistake may lie in any function that a failed case can come to.
        near = reached(starts, self._definitions) if self._layout.reference else self._layout.asked
        mistake = self._mistake(located, source, () if located else near)
        shown = [name for name in self._reruns.assignment.cases_that_show(mistake) if name in names]
        for position, fault in enumerate(faults):
            if set(shown) & set(fault.cases):
                faults[position] = fault._replace(mistake=mistake)
                return faults
        return [*faults, Fault(self._source.main, "", shown, mistake=mistake)] if shown else faults

    def _one_by_one(
        self, failed: Sequence[Case], source: Source, empty: Mapping[str, list[Pointer]]
    ) -> list[Fault]:
        """Cases that lead to one line share a fault."""
        found: dict[object, tuple[list[str], list[Pointer]]] = {}
        traced: set[object] = set()
        for case in failed:
            finding, starts = self._findings[case.name], sorted(entries(case))
            pointers = empty[starts[0]] or signs.crash(finding)
            if (
                not pointers
                and len(traced) < _MOST_TRACES
                and (*starts, finding.kind) not in traced
            ):
                traced.add((*starts, finding.kind))
                pointers = self._pointers(source, (), case, None)
            if pointers:
                found.setdefault(pointers[0].place[:2], ([], pointers))[0].append(case.name)
        return [self._fault(names, pointers) for names, pointers in found.values()]

    def _repair(
        self,
        source: Source,
        lines: Mapping[str, Collection[int]],
        failed: Sequence[Case],
        cases: Sequence[Case],
    ) -> Repair | None:
        may_search = len(self._repairs) < self._most_searches
        self._repairs.append(
            self._mender.repair(source, lines, failed, cases) if may_search else None
        )
        return self._repairs[-1]

    def _pointers(
        self, source: Source, functions: Collection[str], case: Case, repair: Repair | None
    ) -> list[Pointer]:
        """The repair's, and anything that the failing run itself shows."""
        experiments, finding = self._layout.experiments, self._findings[case.name]
        own = (
            self._layout.lines_of(functions, self._source)
            if functions
            else _all_lines(self._source)
        )
        seen = list(signs.characters(self._source, own, finding))
        if not (seen or repair):
            seen = signs.crash(finding)
        # The student's own program is traced, so that nothing of the reference's can show.
        is_worth_it = not seen and not (repair and experiments.is_trace_slow)
        if is_worth_it and (found := self._mender.probe(self._source, case)):
            seen = experiments.trace(self._reruns.program(self._source), *found)
        seen = [each for each in seen if each.place.line in own.get(each.place.file, ())][:1]
        mending = list(repair.pointers) if repair else []
        if not seen or seen[0].idea in ("encoding", "emoji style", "lost"):
            return seen or mending
        # Where both say much the same, what was seen to happen says it better.
        alike = _SAME_IDEAS.get(seen[0].idea, (seen[0].idea,))
        for position, each in enumerate(mending):
            if each.idea in alike:
                is_there = each.place.line == seen[0].place.line
                mending[position] = seen[0]._replace(basis="repair") if is_there else each
                return mending
        return [*mending, *seen]

    def _fault(self, cases: Sequence[str], pointers: Sequence[Pointer]) -> Fault:
        file, line = pointers[0].place[:2]
        return Fault(file, self._layout.function_at(self._source, file, line), cases, pointers)

    def _mistake(self, functions: set[str], isolated: Source, near: Collection[str] = ()) -> str:
        """Only one that lies in these functions. With none, one in `near` or outside them all."""
        reruns, assignment = self._reruns, self._reruns.assignment
        failed = self._findings.keys()
        possible = [
            mistake
            for mistake in assignment.mistakes
            if not failed.isdisjoint(mistake.shown_by)
            for homes in [self._layout.functions_of(mistake)]
            if homes & {*functions, *near} or not (functions or homes)
        ]
        shown = [case for case in self._cases if any(case.name in m.shown_by for m in possible)]
        plain = {case.name: self._findings.get(case.name) for case in shown}
        found = mistakes.recognise(assignment, possible, plain, is_located=bool(functions))
        if found is None and functions and possible and isolated is not self._source:
            # Another fault may have hidden it.
            alone = {
                c.name: (reruns.failure(isolated, c) or (None, None))[1] if plain[c.name] else None
                for c in shown
            }
            found = mistakes.recognise(assignment, possible, alone, is_located=bool(functions))
        return found.name if found else ""

    def _repaired(self) -> dict[str, str] | None:
        repairs = [each for each in self._repairs if each]
        if (
            len(repairs) < len(self._repairs)
            or sum(len(each.edits) for each in repairs) > MOST_EDITS
        ):
            return None
        whole = self._with(repairs)
        # One repair has passed every case as it is. Several have passed only among the reference's.
        if len(repairs) > 1 and self._reruns.first_failure(whole, self._cases):
            return None
        return {each.file: whole.files[each.file] for each in repairs} or None

    def _with(self, repairs: Sequence[Repair]) -> Source:
        files = dict(self._source.files)
        for file in {each.file for each in repairs}:
            edits = {e[:3]: e for each in repairs if each.file == file for e in each.edits}
            files[file] = edited(files[file], tuple(edits.values()))
        return self._source._replace(files=files)


def _all_lines(source: Source) -> dict[str, set[int]]:
    return {path: set(range(1, text.count("\n") + 2)) for path, text in source.files.items()}
