"""Hold an assignment to what it claims: its reference, answers, samples, mistakes and points."""

import functools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.assignment.samples import Sample
from grader.authoring import blind_spots, signal_examples
from grader.authoring.batch import Batch
from grader.authoring.claims import Claim, Fault
from grader.authoring.margins import MARGIN, Graded, grade_with_margin, was_stopped
from grader.grading import mistakes
from grader.grading.examine import Examination, examine
from grader.model.assignment import Assignment, Case, Mistake, Trial
from grader.model.checks import Call, Check, Demand, Io, Script, Session, StudentTests, Suite
from grader.model.errors import GraderError
from grader.model.finding import Reason
from grader.model.grade import Grade
from grader.model.source import Source
from grader.model.text import count
from grader.stimuli.context import is_open


class _Specimen(NamedTuple):
    """A program, and what says how its grade differs from the one that it should get."""

    who: str
    source: Source
    surprises: Callable[[Grade], list[str]]


def verify(
    written: Assignment, answered: Assignment, samples: Sequence[Sample], batch: Batch
) -> list[Claim]:
    """`written` is the assignment as it was loaded, and `answered` has the answers in."""
    if answered.reference is None and all(s.score != answered.max_score for s in samples):
        raise GraderError(
            "Nothing shows that these cases can be passed. Name a reference, or list a sample "
            "that scores full marks."
        )
    names = [sample.name for sample in samples]
    if taken := next((name for name in names if names.count(name) > 1), None):
        raise GraderError(f'Two samples are named "{taken}". Give each its own name.')
    assignment = _with_behaviours(answered, batch)
    declared = [_Specimen(f'The sample "{s.name}"', s.source, s.surprises) for s in samples]
    known = [
        _Specimen(f'The mistake "{m.name}"', m.source, functools.partial(_misnamed, m))
        for m in assignment.mistakes
        if m.source
    ]

    def grade(specimen: _Specimen) -> tuple[str, Graded]:
        twice = assignment.reference is None
        return specimen.who, grade_with_margin(
            assignment, specimen.source, specimen.surprises, twice=twice
        )

    programs = dict(batch.map("Samples and mistakes", grade, [*declared, *known]))
    examination = Examination({})
    reference = None
    if source := assignment.reference:
        examination = examine(assignment, source, _strict(written, assignment), batch.cores)
        reference = grade_with_margin(assignment, source, lambda _: [], batch.cores, twice=True)
        programs["The reference"] = reference
    return [
        _full_marks(reference, examination),
        _pins(written, examination),
        _each("Every sample scores what it declares", "sample", declared, programs),
        _each("Every known mistake is caught, and named as itself", "mistake", known, programs),
        _points(assignment),
        _agreement(written, examination, programs),
        _time(examination, programs),
        *blind_spots.claims(assignment, batch.cores),
        *signal_examples.claims(assignment),
    ]


def _strict(written: Assignment, answered: Assignment) -> list[Case]:
    """A reference that fails and prints nothing would make silence the expected answer."""

    def strict(asked: Trial, trial: Trial) -> Trial:
        check = trial.check
        if isinstance(check, Io) and not (_is_pinned(asked.check) or check.demands[-1].expected):
            demands = [Demand("status", "status", 0), *check.demands]
            return trial._replace(check=check._replace(demands=demands))
        return trial

    return [
        case._replace(trials=list(map(strict, asked.trials, case.trials)))
        for asked, case in zip(written.cases, answered.cases, strict=True)
    ]


def _with_behaviours(assignment: Assignment, batch: Batch) -> Assignment:
    """They are taken under the true limits, before any run changes those."""

    def fill(mistake: Mistake) -> Mistake:
        return mistake._replace(behaviours=mistakes.behaviours(assignment, mistake, 1))

    return assignment._replace(mistakes=batch.map("Known mistakes", fill, assignment.mistakes))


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


def _each(
    text: str, noun: str, specimens: Sequence[_Specimen], programs: dict[str, Graded]
) -> Claim:
    faults = [
        Fault(f"{specimen.who} {what}.")
        for specimen in specimens
        for what in specimen.surprises(programs[specimen.who].grade)
    ]
    return Claim(text, count(len(specimens), noun), faults, bool(specimens))


def _full_marks(reference: Graded | None, examination: Examination) -> Claim:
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
    wrong = {name: finding for name in pinned if (finding := examination.findings[name])}
    faults = [
        Fault(
            f'"{name}" opens a file that is not there. List it under files.'
            if finding.facts.get("kind") == "FileNotFoundError"
            else f'"{name}" expects what the reference does not do. One of the two is wrong.'
        )
        for name, finding in wrong.items()
    ]
    text = "Every pinned answer agrees with the reference"
    return Claim(text, count(len(pinned), "case"), faults, bool(pinned))


def _is_pinned(check: Check | None) -> bool:
    match check:
        case Io():
            return not all(map(is_open, check.demands))
        case Call():
            return bool(check.answers or check.stated or check.each_of)
        case Session():
            demands = check.is_stated or any(turn.forbid for turn in check.turns)
            return demands or check.then in ("ends", "waits") or _is_pinned(check.call)
    return isinstance(check, Script | Suite | StudentTests)


def _points(assignment: Assignment) -> Claim:
    """The loader has already held their sum to `total`."""
    most = assignment.max_score
    faults = [] if most else [Fault("No case has points, so every program scores 0.")]
    faults += [
        Fault(f'The cap of "{case.name}" is {case.cap:g}, so breaking it costs nothing.')
        for case in assignment.cases
        if case.cap is not None and case.cap >= most > 0
    ]
    free = {case.name for case in assignment.cases} - assignment.costly_cases
    faults += [
        Fault(f'"{case.name}" is waived by "{name}", which costs nothing. Failing both is free.')
        for case in assignment.cases
        for name in case.waived_by
        if name in free
    ]
    detail = f"{most:g} in {count(len(assignment.cases), 'case')}"
    detail += ", no total given" if assignment.total is None else ""
    return Claim("The points add up", detail, faults)


def _agreement(written: Assignment, examination: Examination, programs: dict[str, Graded]) -> Claim:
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
        if own and finding and not (was_stopped(finding) or finding.reason is Reason.WRONG_STATUS):
            yield Fault(
                f'The reference gave two different answers to "{case.name}". '
                "Look for the clock, or for chance without a seed."
            )


def _time(examination: Examination, programs: dict[str, Graded]) -> Claim:
    advice = "Raise limits, or make the input smaller."
    time_used = {name: outcome.time_used for name, outcome in examination.outcomes.items()}
    faults = [
        Fault(f'The reference uses {share:.0%} of the time limit of "{name}". {advice}')
        for name, share in time_used.items()
        if share > 1 / MARGIN
    ]
    faults += [
        Fault(f"{who} passes other cases with twice the time than with half of it. {advice}")
        for who, each in programs.items()
        if each.borderline
    ]
    most = max(time_used.values(), default=None)
    detail = "" if most is None else f"the reference uses at most {max(most, 0.01):.0%}"
    return Claim("No verdict is close to a time limit", detail, faults)
