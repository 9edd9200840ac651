"""Hold an assignment to what it claims: its reference, answers, samples, mistakes and points."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.assignment.samples import Sample
from grader.authoring.batch import Batch
from grader.grading import engine, mistakes
from grader.grading.examine import Examination, examine
from grader.model.assignment import Assignment, Call, Case, Check, Io, Mistake, Session, Source
from grader.model.errors import GraderError
from grader.model.grade import Finding, Grade
from grader.model.text import count
from grader.submission.choose import Submission

# A verdict must stay the same when every time limit is divided or multiplied by this.
_MARGIN = 2


class Fault(NamedTuple):
    text: str
    finding: Finding | None = None


class Claim(NamedTuple):
    """It holds if it has no faults. It is not `tested` if there was nothing to test it on."""

    text: str
    detail: str
    faults: Sequence[Fault]
    tested: bool = True


class _Graded(NamedTuple):
    grade: Grade
    # Whether other time limits gave other verdicts.
    borderline: bool
    # Whether a second run gave other verdicts, with no limit to blame.
    unsteady: bool


def verify(
    written: Assignment, answered: Assignment, samples: Sequence[Sample], batch: Batch
) -> list[Claim]:
    """`written` is the assignment as it was loaded, and `answered` has the answers in."""
    if answered.reference is None and all(s.score != answered.max_score for s in samples):
        raise GraderError(
            "Nothing shows that these cases can be passed. Name a reference, or list a sample "
            "that scores full marks."
        )
    assignment = _with_behaviours(answered, batch)
    known = assignment.mistakes
    jobs: list[tuple[str, Source, Callable[[Grade], list[str]]]] = [
        *((f'The sample "{s.name}"', s.source, s.surprises) for s in samples),
        *(
            (f'The mistake "{m.name}"', m.source, functools.partial(_misnamed, m))
            for m in known
            if m.source
        ),
    ]
    graded = batch.map("Samples and mistakes", lambda job: _graded(assignment, *job[1:]), jobs)
    faults = [
        [Fault(f"{who} {what}.") for what in surprises(each.grade)]
        for (who, _, surprises), each in zip(jobs, graded, strict=True)
    ]
    programs = {who: each for (who, _, _), each in zip(jobs, graded, strict=True)}
    examination = Examination({})
    reference = None
    if source := assignment.reference:
        examination = examine(assignment, source, assignment.cases, batch.cores)
        reference = _graded(assignment, source, lambda _: [], batch.cores, twice=True)
        programs["The reference"] = reference
    return [
        _full_marks(reference, examination),
        _pins(written, examination),
        _each("Every sample scores what it declares", "sample", faults[: len(samples)]),
        _each(
            "Every known mistake is caught, and named as itself", "mistake", faults[len(samples) :]
        ),
        _points(assignment),
        _agreement(written, examination, programs),
        _time(examination, programs),
    ]


def _with_behaviours(assignment: Assignment, batch: Batch) -> Assignment:
    """They are taken under the true limits, before any run changes those."""

    def fill(mistake: Mistake) -> Mistake:
        return mistake._replace(behaviours=mistakes.behaviours(assignment, mistake, 1))

    return assignment._replace(mistakes=batch.map("Known mistakes", fill, assignment.mistakes))


def _graded(
    assignment: Assignment,
    source: Source,
    surprises: Callable[[Grade], list[str]],
    cores: int = 1,
    twice: bool = False,
) -> _Graded:
    """One run with less time proves the grade and its margin, so most programs need no more."""

    def grade(times: float) -> Grade:
        return engine.grade(_with_time(assignment, times), Submission(source), cores)

    hurried = grade(1 / _MARGIN)
    stopped = any(r.finding and r.finding.behaviour.endswith("finish") for r in hurried.results)
    if stopped:
        borderline = _verdicts(hurried) != _verdicts(grade(_MARGIN))
        return _Graded(grade(1) if borderline or surprises(hurried) else hurried, borderline, False)
    if twice or surprises(hurried):
        again = grade(1)
        return _Graded(again, False, _verdicts(again) != _verdicts(hurried))
    return _Graded(hurried, False, False)


def _with_time(assignment: Assignment, times: float) -> Assignment:
    def scale(case: Case) -> Case:
        trials = []
        for trial in case.trials:
            cpu, wall = trial.limits.cpu_seconds * times, trial.limits.wall_seconds * times
            limits = trial.limits._replace(cpu_seconds=cpu, wall_seconds=wall)
            trials.append(trial._replace(limits=limits))
        return case._replace(trials=trials)

    return assignment._replace(
        cases=list(map(scale, assignment.cases)),
        deadline_seconds=assignment.deadline_seconds * times,
    )


def _verdicts(grade: Grade) -> list[str]:
    return [result.status for result in grade.results]


def _misnamed(mistake: Mistake, grade: Grade) -> list[str]:
    if grade.full_marks:
        return ["gets full marks: add a case that it fails"]
    told = {result.mistake for result in (*grade.results, *grade.visible_results)}
    found = [f'is named as "{other}"' for other in sorted(told - {"", mistake.name})]
    if any(result.mistake == mistake.name for result in grade.results):
        return found
    if not mistake.behaviours:
        return ["does not build: mend its edits"]
    if set(mistake.behaviours.values()) == {mistakes.PASSED}:
        failed = next(result.name for result in grade.results if result.failed)
        return [*found, f'fails none of its shown_by cases: it fails "{failed}"']
    return [*found, "is not named: give shown_by a case that tells it from the other mistakes"]


def _each(text: str, noun: str, faults: Sequence[Sequence[Fault]]) -> Claim:
    flat = [fault for some in faults for fault in some]
    return Claim(text, count(len(faults), noun), flat, bool(faults))


def _full_marks(reference: _Graded | None, examination: Examination) -> Claim:
    text = "The reference scores full marks"
    if reference is None:
        return Claim(text, "no reference", [], tested=False)
    grade = reference.grade
    # Also those that are worth nothing or are waived, which the score does not show.
    found = {result.name: result.finding for result in grade.results if result.status == "failed"}
    found |= {name: finding for name, finding in examination.findings.items() if finding}
    faults = [Fault(f'It fails "{name}".', finding) for name, finding in found.items()]
    return Claim(text, f"{grade.score:g}/{grade.max_score:g}", faults)


def _pins(written: Assignment, examination: Examination) -> Claim:
    pinned = [
        case.name
        for case in written.cases
        if case.name in examination.findings and any(_is_pinned(t.check) for t in case.trials)
    ]
    faults = [
        Fault(f'"{name}" expects what the reference does not do. One of the two is wrong.')
        for name in pinned
        if examination.findings[name]
    ]
    text = "Every pinned answer agrees with the reference"
    return Claim(text, count(len(pinned), "case"), faults, bool(pinned))


def _is_pinned(check: Check | None) -> bool:
    match check:
        case Io():
            return (
                check.stdout is not None or check.exit_status is not None or bool(check.not_stdout)
            )
        case Call():
            return bool(check.answers or check.pinned or check.each_of)
        case Session():
            demands = any(turn.expect or turn.forbid for turn in check.turns)
            return demands or check.must_end or _is_pinned(check.call)
    return False


def _points(assignment: Assignment) -> Claim:
    """The loader has already held their sum to `total`."""
    most = assignment.max_score
    faults = [Fault("No case has points, so every program scores 0.")] * (most == 0)
    faults += [
        Fault(f'The cap of "{case.name}" is {case.cap:g}, so breaking it costs nothing.')
        for case in assignment.cases
        if case.cap is not None and case.cap >= most > 0
    ]
    detail = f"{most:g} in {count(len(assignment.cases), 'case')}"
    return Claim(
        "The points add up", detail + ", no total given" * (assignment.total is None), faults
    )


def _agreement(
    written: Assignment, examination: Examination, programs: dict[str, _Graded]
) -> Claim:
    faults = [
        Fault(f"{who} passed other cases on its second run.")
        for who, each in programs.items()
        if each.unsteady
    ]
    return Claim("Two runs agree", "", [*_changed_answers(written, examination), *faults])


def _changed_answers(written: Assignment, examination: Examination) -> Iterator[Fault]:
    for case in written.cases:
        finding = examination.findings.get(case.name)
        own = case.kind != "rule" and not any(_is_pinned(trial.check) for trial in case.trials)
        if own and finding and not finding.runaway:
            yield Fault(
                f'The reference gave two different answers to "{case.name}". '
                "Look for the clock, or for chance without a seed."
            )


def _time(examination: Examination, programs: dict[str, _Graded]) -> Claim:
    advice = "Raise limits, or make the input smaller."
    faults = [
        Fault(f'The reference uses {share:.0%} of the time limit of "{name}". {advice}')
        for name, share in examination.time_used.items()
        if share > 1 / _MARGIN
    ]
    faults += [
        Fault(f"{who} passes other cases with twice the time than with half of it. {advice}")
        for who, each in programs.items()
        if each.borderline
    ]
    most = max(examination.time_used.values(), default=None)
    detail = "" if most is None else f"the reference uses at most {max(most, 0.01):.0%}"
    return Claim("No verdict is close to a time limit", detail, faults)
