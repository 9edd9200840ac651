"""From what each case found to what each is worth, and which failure explains which."""

from collections.abc import Mapping, Sequence

from grader.grading.examine import Examination
from grader.model.assignment import Case, Mistake
from grader.model.checks import Call, Rule
from grader.model.finding import Finding, Reason
from grader.model.grade import Result


def judge(
    cases: Sequence[Case], examination: Examination, mistakes: Mapping[str, Mistake]
) -> list[Result]:
    if examination.fatal:
        return _nothing_runs(cases, examination.fatal)
    results: dict[str, Result] = {}
    for case in cases:
        results[case.name] = _result(case, examination, results, mistakes.get(case.name))
    for case in cases:
        if results[case.name].status == "failed":
            _fold(case, cases, results)
    return [r._replace(cause=_root(r.name, results)) if r.cause else r for r in results.values()]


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


def _result(
    case: Case, examination: Examination, earlier: Mapping[str, Result], mistake: Mistake | None
) -> Result:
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
        mistake=mistake.name if mistake else "",
        hint=mistake.hint if mistake else case.hint.strip(),
    )


def _fold(case: Case, cases: Sequence[Case], results: dict[str, Result]) -> None:
    """Under a failure that it follows from, or else under an earlier one that looks the same."""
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
        if root.name != case.name and result.mistake in ("", root.mistake):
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
    if one.mistake or one.kind == "rule" or not (ours and theirs):
        return one.mistake == other.mistake != ""
    if ours.is_runaway and theirs.is_runaway and one.kind == other.kind == "io":
        return True
    if ours.facts.get("stage") == "collecting":
        return ours == theirs or ours.kind == theirs.kind
    if ours.places and other.kind != "rule":
        return ours.places[-1:] == theirs.places[-1:]
    return (one.group, ours.kind) == (other.group, theirs.kind)


def _root(name: str, results: Mapping[str, Result]) -> str:
    while results[name].cause:
        name = results[name].cause
    return name
