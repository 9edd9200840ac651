"""A grade in words, and in the order in which it is told. Every report shows this one view."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.model.assignment import VISIBLE, add_points
from grader.model.finding import Finding
from grader.model.grade import Grade, Result
from grader.model.text import count, number, printable, shell_path, shell_word, shorten
from grader.reports import disclosure, pointers
from grader.reports.layout import Line, out_of

_MOST_SUMMARY = 600
_MOST_KEPT_FACT = 2000
# Among the facts of a finding that was abridged.
_SUMMARY, _EVIDENCE = "shown_summary", "shown_evidence"


class Invocation(NamedTuple):
    """How the grader was started, so that a report can say how to run one case again."""

    program: str = "python run_grader.py"
    submission: str = "my_folder"
    # As it was given to -a. Without it, each grade's own assignment is named.
    assignment: str | None = None

    def again(self, assignment: str, case: str) -> str:
        paths = [shell_path(self.submission), "-a", shell_path(self.assignment or assignment)]
        only = ["--only", case] if case[0] != "-" else [f"--only={case}"]
        return printable(" ".join([self.program, *paths, *map(shell_word, only)]))


class CaseView(NamedTuple):
    result: Result
    # Such as "2/3", "-5 points" or "total capped at 40".
    worth: str
    summary: str
    evidence: Sequence[Line]
    hint: str
    # The command that runs it again, if it failed.
    again: str

    @property
    def follows(self) -> str:
        """For a report that lists each case on its own."""
        folded = self.result.status == "failed" and self.result.cause
        return f'This may follow from "{self.result.cause}". Fix that first.' if folded else ""


class Issue(NamedTuple):
    """A failure to fix, and those that follow from it."""

    heading: str
    case: CaseView
    followers: Sequence[CaseView]

    @property
    def prospect(self) -> str:
        """It promises only what was measured."""
        cases, faults = count(len(self.followers), "other case"), self.case.result.faults
        if all(each.result.status == "blocked" for each in self.followers):
            return f"{cases} can earn nothing until this passes"
        if not any(fault.is_swapped or fault.mended for fault in faults):
            return f"This may also be behind {cases}"
        gain = faults[0].gain if len(faults) == 1 else 0
        tried = f"Fixing only this gained {count(gain, 'point')} when we tried it. " if gain else ""
        return f"{tried}It has a part in {cases}"


class Group(NamedTuple):
    name: str
    cases: Sequence[CaseView]
    checked: int
    passed: int
    worth: str

    @property
    def tally(self) -> str:
        return f"{self.passed} of {self.checked} passed" if self.checked else "not checked"


class View(NamedTuple):
    grade: Grade
    score: str
    cases: Sequence[CaseView]
    # What to fix first comes first: the failure whose fix gains, or may gain, the most.
    issues: Sequence[Issue]
    groups: Sequence[Group]
    notes: Sequence[str]


def view(grade: Grade, invocation: Invocation, visible_only: bool = False) -> View:
    results = grade.visible_results if visible_only else grade.results
    cases = [
        case_view(result, invocation.again(grade.assignment, result.name) if result.failed else "")
        for result in results
    ]
    return _whole(grade, cases, _notes(grade))


def for_student(grade: Grade, stage: str) -> View:
    """Of the cases that are shown by then. The score is still that of all."""
    cases = [case_view(result) for result in disclosure.results_at(grade, stage)]
    notes = _notes(grade)
    if unseen := len(grade.results) - len(cases):
        notes.append(f"The score also counts {count(unseen, 'case')} that this report leaves out.")
    return _whole(grade, cases, notes)


def total(views: Sequence[View]) -> str:
    score = add_points([each.grade.score for each in views])
    return out_of(score, add_points([each.grade.max_score for each in views]))


def case_view(result: Result, again: str = "") -> CaseView:
    known = f"This looks like a known mistake: {result.mistake}. " if result.mistake else ""
    called = result.finding.facts.get("call", [""])[0] if result.finding else ""
    shown = _evidence(result.finding) if result.finding else ()
    found = list(pointers.lines(result.faults, called))
    return CaseView(
        result,
        _worth(result),
        _summary(result),
        [*shown, *([Line("", "")] if shown and found else []), *found],
        known + " ".join(result.hint.split()),
        again,
    )


def abridged(finding: Finding) -> Finding:
    """To store. A large fact, such as a flood of output, gives way to what reports show of it."""
    kept = {key: fact for key, fact in finding.facts.items() if len(repr(fact)) <= _MOST_KEPT_FACT}
    if len(kept) == len(finding.facts):
        return finding
    shown = {_SUMMARY: summary(finding), _EVIDENCE: _evidence(finding)}
    return finding._replace(facts=kept | shown)


def summary(finding: Finding) -> str:
    if _SUMMARY in finding.facts:
        return str(finding.facts[_SUMMARY])
    # A correct program needs none of these words.
    from grader.reports import sentences

    return shorten(printable(sentences.sentence(finding)[: _MOST_SUMMARY + 1]), _MOST_SUMMARY)


def is_hidden(case: CaseView) -> bool:
    return case.result.visibility != VISIBLE


def _evidence(finding: Finding) -> list[Line]:
    if _EVIDENCE in finding.facts:
        return [Line(*line) for line in finding.facts[_EVIDENCE]]
    from grader.reports import evidence

    return evidence.lines(finding)


def _whole(grade: Grade, cases: Sequence[CaseView], notes: Sequence[str]) -> View:
    score = out_of(grade.score, grade.max_score)
    return View(grade, score, cases, _issues(cases), _groups(cases), notes)


def _notes(grade: Grade) -> list[str]:
    more = (
        f"{count(grade.withheld, 'more case')} will run on Gradescope, so this is not your grade."
    )
    manual = [
        f'"{case.name}" ({count(case.points, "point")}) is graded by a person, '
        "and not counted here."
        for case in grade.manual
        if case.visibility == VISIBLE
    ]
    return [*grade.notes, *([more] if grade.withheld else []), *manual]


def _summary(result: Result) -> str:
    if result.status == "blocked":
        return f'This case earns nothing until "{result.cause}" passes.'
    if result.status == "waived":
        return f'This case is not charged while "{result.cause}" fails.'
    prefix = "Not checked here. " if result.status == "unchecked" else ""
    return prefix + summary(result.finding) if result.finding else ""


def _worth(result: Result) -> str:
    parts = [out_of(result.score, result.points)] if result.max_score else []
    if result.penalised and result.cap is not None:
        parts.append(f"total capped at {number(result.cap)}")
    if result.penalised and result.deduct:
        parts.append(f"-{count(result.deduct, 'point')}")
    return ", ".join(parts)


def _issues(cases: Sequence[CaseView]) -> list[Issue]:
    earned = add_points([case.result.score for case in cases])
    families: dict[str, list[CaseView]] = {}
    for case in sorted(cases, key=lambda each: bool(each.result.cause)):
        if case.result.failed and (not case.result.cause or case.result.cause in families):
            families.setdefault(case.result.cause or case.result.name, []).append(case)

    def cost(result: Result) -> float:
        capped = 0 if result.cap is None else max(0, earned - result.cap)
        return result.points - result.score + (result.deduct + capped if result.penalised else 0)

    def worth(family: Sequence[CaseView]) -> float:
        first = family[0].result
        if measured := [each.gain for each in first.faults if each.is_swapped or each.mended]:
            return max(cost(first), *measured)
        return sum(cost(each.result) for each in family)

    def can_wait(result: Result) -> bool:
        """Points for style are of little use while a function is known not to work."""
        is_style = result.kind == "rule" and not (result.penalised or result.faults)
        return is_style and any(case.result.faults for case in cases)

    ranked = sorted(families.values(), key=lambda each: (can_wait(each[0].result), -worth(each)))
    return [
        Issue(f"{'Then' if rank else 'Fix this first'}: {first.result.name}", first, followers)
        for rank, (first, *followers) in enumerate(ranked)
    ]


def _groups(cases: Sequence[CaseView]) -> list[Group]:
    members: dict[str, list[CaseView]] = {}
    for case in cases:
        members.setdefault(case.result.group or case.result.name, []).append(case)
    groups = []
    for name, inside in members.items():
        results = [case.result for case in inside if case.result.status != "unchecked"]
        score = add_points([result.score for result in results])
        most = add_points([result.points for result in results])
        worth = [out_of(score, most)] if most else []
        worth += [case.worth for case in inside if case.result.penalised]
        passed = sum(not result.failed for result in results)
        groups.append(Group(name, inside, len(results), passed, ", ".join(worth)))
    return groups
