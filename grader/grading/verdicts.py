"""From what each case found to what each is worth."""

from collections.abc import Mapping, Sequence

from grader.grading.examine import Examination
from grader.model.assignment import Case
from grader.model.checks import Rule
from grader.model.finding import Finding
from grader.model.grade import Result


def judge(cases: Sequence[Case], examination: Examination) -> list[Result]:
    if examination.fatal:
        return _nothing_runs(cases, examination.fatal)
    results: dict[str, Result] = {}
    for case in cases:
        results[case.name] = _result(case, examination, results)
    return list(results.values())


def _blank(case: Case) -> Result:
    group = case.groups[0] if case.groups else ""
    worth = (case.points, case.deduct, case.cap)
    return Result(
        case.name, group, case.kind, case.visibility, *worth, "passed", number=case.number
    )


def _nothing_runs(cases: Sequence[Case], fatal: Finding) -> list[Result]:
    """One case carries the reason, and all the others fold under it."""
    builds = (case for case in cases if case.trials[0].check == Rule("builds", True))
    carrier = next(builds, cases[0] if cases else None)
    return [
        _blank(case)._replace(status="failed", finding=fatal)
        if case is carrier
        else _blank(case)._replace(status="blocked", cause=carrier.name if carrier else "")
        for case in cases
    ]


def _result(case: Case, examination: Examination, earlier: Mapping[str, Result]) -> Result:
    result = _blank(case)
    lacking = [name for name in case.needs if earlier[name].failed]
    for choice in case.needs_any:
        lacking += choice if all(earlier[name].failed for name in choice) else ()
    if lacking:
        return result._replace(status="blocked", cause=lacking[0])
    if case.name in examination.unchecked:
        return result._replace(status="unchecked", finding=examination.unchecked[case.name])
    finding, fraction, _ = examination.outcomes[case.name]
    if finding is None:
        return result
    if charged := [name for name in case.waived_by if earlier[name].failed]:
        return result._replace(status="waived", cause=charged[0])
    return result._replace(
        status="failed",
        finding=finding,
        fraction=fraction,
        hint=case.hint.strip(),
    )
