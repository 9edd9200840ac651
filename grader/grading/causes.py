"""Which failure explains which, and what a student is told of each fault."""

from collections.abc import Mapping, Sequence, Set

from grader.grading import verdicts
from grader.grading.examine import Examination
from grader.model.assignment import VISIBLE, Assignment, Case
from grader.model.checks import Call
from grader.model.diagnosis import Depth, Diagnosis, Fault
from grader.model.finding import Outcome, Reason
from grader.model.grade import Grade, Result

_WHOLE_RUNS = {"io", "session", "script"}


def with_gains(diagnosis: Diagnosis, cases: Sequence[Case], examination: Examination) -> Diagnosis:
    def score(mended: Sequence[str]) -> float:
        outcomes = {**examination.outcomes, **dict.fromkeys(mended, Outcome())}
        return Grade(
            "", "", verdicts.judge(cases, examination._replace(outcomes=outcomes)), ()
        ).score

    faults = [f._replace(gain=round(score(f.mended) - score(()), 6)) for f in diagnosis.faults]
    return diagnosis._replace(faults=faults)


def explained(
    assignment: Assignment, cases: Sequence[Case], judged: Sequence[Result], diagnosis: Diagnosis
) -> list[Result]:
    results = {result.name: result for result in judged}
    hints = {mistake.name: mistake.hint for mistake in assignment.mistakes}
    leaders: list[tuple[Fault, str]] = []
    for fault in diagnosis.faults:
        if twin := next((name for other, name in leaders if _is_one(fault, other)), ""):
            shown = results[twin].faults
            if fault.pointers and all(fault.pointers != each.pointers for each in shown):
                told = _as_told(fault, assignment.diagnosis)
                results[twin] = results[twin]._replace(faults=[*shown, told])
            leaders.append((fault, twin))
            continue
        failed = [name for name in fault.cases if results[name].status == "failed"]
        # Each fault has a case of its own to stand under, if there are enough.
        # The plainest case leads if every student can see it, and else one that the hint is about.
        shown_by = [name for name in failed[:1] if results[name].visibility == VISIBLE]
        shown_by += assignment.cases_that_show(fault.mistake)
        for name in sorted(failed, key=lambda n: (bool(results[n].faults), n not in shown_by))[:1]:
            told = _as_told(fault, assignment.diagnosis)
            results[name] = results[name]._replace(faults=[*results[name].faults, told])
            leaders.append((fault, name))
    placed = set()
    # A failure stands under the fault that mends it, or else under the first that has a part in it.
    claims = [(f, top, n) for f, top in leaders for n in (top, *f.mended)]
    for fault, leader, name in [*claims, *((f, top, n) for f, top in leaders for n in f.cases)]:
        result = results[name]
        if result.status == "failed" and (name not in placed or name == leader):
            if name == leader or not result.faults:
                placed.add(name)
                result = result._replace(cause="" if name == leader else leader)
            if fault.mistake and not result.mistake and name in (leader, *fault.mended):
                result = result._replace(mistake=fault.mistake, hint=hints[fault.mistake])
            results[name] = result
    apart = {leader for fault, leader in leaders if fault.is_swapped or fault.mended}
    for case in cases:
        if results[case.name].status == "failed" and case.name not in placed:
            _fold(case, cases, results, apart if case.is_behaviour else set())
    return [r._replace(cause=_root(r.name, results)) if r.cause else r for r in results.values()]


def _is_one(fault: Fault, other: Fault) -> bool:
    """Two functions may fail for one reason, such as a constant that both use."""
    lines, others = ({each.place[:2] for each in f.pointers} for f in (fault, other))
    is_same_mistake = fault.mistake == other.mistake != ""
    return bool(lines and lines == others) or is_same_mistake


def _as_told(fault: Fault, depth: Depth) -> Fault:
    if depth == "line":
        return fault
    return fault._replace(pointers=(), function=fault.function if depth == "function" else "")


def _fold(case: Case, cases: Sequence[Case], results: dict[str, Result], apart: Set[str]) -> None:
    """Under a failure that it follows from, or else under an earlier one that looks the same.

    An experiment has shown that it does not follow from those in `apart`.
    """
    result = results[case.name]
    names = list(results)
    position = names.index(case.name)
    followed = [
        results[other.name]
        for index, other in enumerate(cases)
        if results[other.name].failed and (other.name in case.follows or _asserts_on(result, other))
        # Of two cases that follow each other, the earlier leads.
        if index < position or (index > position and case.name not in other.follows)
    ]
    earlier = (results[name] for name in names[:position])
    alike = [other for other in earlier if other.status == "failed" and _alike(result, other)]
    for other in sorted(followed, key=lambda each: not each.mistake) + alike:
        root = results[_root(other.name, results)]
        if root.name not in (case.name, *apart):
            results[case.name] = result._replace(cause=other.name)
            return


def _asserts_on(result: Result, other: Case) -> bool:
    """Whether the program was stopped by its own assert about the function that `other` calls."""
    check, finding = other.trials[0].check, result.finding
    if not (isinstance(check, Call) and finding and finding.reason is Reason.OWN_ASSERT):
        return False
    return any(f"{check.function}(" in place.code for place in finding.places)


def _alike(one: Result, other: Result) -> bool:
    ours, theirs = one.finding, other.finding
    if ours and theirs and ours.reason is Reason.NOT_WRITTEN:
        return ours == theirs
    if one.kind == "rule" or not (ours and theirs):
        return False
    if {one.kind, other.kind} <= _WHOLE_RUNS and not (ours.places or theirs.places):
        # No experiment has told them apart. A hint is for a fault of its own.
        is_same_input = ours.facts.get("stdin", 0) == theirs.facts.get("stdin")
        if is_same_input or not one.hint:
            return True
    if ours.is_runaway and theirs.is_runaway and one.kind == other.kind == "io":
        return True
    if ours.facts.get("stage") == "collecting" or ours.reason is Reason.NO_FUNCTION:
        return ours == theirs or ours.kind == theirs.kind
    if ours.places and other.kind != "rule":
        return ours.places[-1:] == theirs.places[-1:]
    return (one.group, ours.kind) == (other.group, theirs.kind)


def _root(name: str, results: Mapping[str, Result]) -> str:
    while results[name].cause:
        name = results[name].cause
    return name
