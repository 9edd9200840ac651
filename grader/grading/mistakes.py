"""Name a mistake when a submission behaves exactly as the program that makes it does."""

from collections.abc import Mapping, Sequence

from grader.grading.examine import examine
from grader.grading.parallel import OverdueError
from grader.languages import endings
from grader.languages.table import program_class
from grader.model import codec
from grader.model.assignment import Assignment, Mistake
from grader.model.errors import GraderError
from grader.model.finding import Finding
from grader.storage import cache

PASSED = "passed"
Findings = Mapping[str, Finding | None]


def behaviours(assignment: Assignment, mistake: Mistake, cores: int) -> Mapping[str, str]:
    """What the mistake's program does in each case that shows it."""
    if mistake.behaviours is not None:
        return mistake.behaviours
    return _observe(assignment, mistake, mistake.shown_by, cores)


def diagnose(assignment: Assignment, findings: Findings, cores: int) -> dict[str, Mistake]:
    """For each failed case that shows a known mistake, that mistake."""
    follows = {case.name: case.follows for case in assignment.cases}
    suspects: dict[str, list[tuple[int, Mistake]]] = {}
    for mistake in assignment.mistakes:
        evidence = [name for name in mistake.shown_by if name in findings]
        if not any(findings[name] for name in evidence):
            continue
        known = behaviours(assignment, mistake, cores)
        agreed = [name for name in evidence if known.get(name) == _behaviour(findings[name])]
        shown = [name for name in agreed if findings[name]]
        # A case further downstream may fail in its own way, because of a second fault.
        downstream = [
            name
            for name in evidence
            if findings[name] and known.get(name) != PASSED
            if any(other in follows[name] and name not in follows[other] for other in shown)
        ]
        if {*agreed, *downstream} == set(evidence):
            for name in shown:
                suspects.setdefault(name, []).append((len(agreed), mistake))
    return {name: best for name, found in suspects.items() if (best := _clear_best(found))}


def extend(
    assignment: Assignment, named: Mapping[str, Mistake], unexplained: Findings, cores: int
) -> dict[str, Mistake]:
    """`named`, and each other failure that a mistake in it would cause in just the same way."""
    found = dict(named)
    distinct = {mistake.name: mistake for mistake in named.values()}
    for mistake in distinct.values() if unexplained else ():
        known = _everywhere(assignment, mistake, cores)
        for name, finding in unexplained.items():
            if known.get(name) == _behaviour(finding):
                found.setdefault(name, mistake)
    return found


def warm(assignment: Assignment, cores: int) -> None:
    """Fill the cache, so that naming a mistake will run no program."""
    for mistake in assignment.mistakes:
        behaviours(assignment, mistake, cores)
        _everywhere(assignment, mistake, cores)


def _everywhere(assignment: Assignment, mistake: Mistake, cores: int) -> dict[str, str]:
    names = [case.name for case in assignment.cases if case.kind != "rule"]
    return _observe(assignment, mistake, names, cores)


def _observe(
    assignment: Assignment, mistake: Mistake, names: Sequence[str], cores: int
) -> dict[str, str]:
    source = mistake.source
    if source is None or not names:
        return {}

    def compute() -> bytes:
        cases = [case for case in assignment.cases if case.name in names]
        findings = examine(assignment, source, cases, cores).findings
        if any(map(endings.is_deadline, findings.values())):
            raise OverdueError
        return codec.dumps({name: _behaviour(finding) for name, finding in findings.items()})

    origins = [part for pair in assignment.origins.items() for part in pair]
    tools = program_class(assignment.language).tool_versions(assignment.language)
    key = cache.digest("mistake", cache.engine_digest(), tools, source.text, *names, *origins)
    try:
        found: dict[str, str] = codec.loads(cache.remember(key, compute))
    except GraderError:
        # The grade is already known, and must not be lost for want of a hint.
        return {}
    return found


def _clear_best(suspects: list[tuple[int, Mistake]]) -> Mistake | None:
    """The one that agrees on the most cases. No name is better than a wrong one."""
    most = max(agreed for agreed, _ in suspects)
    best = [mistake for agreed, mistake in suspects if agreed == most]
    return best[0] if len(best) == 1 else None


def _behaviour(finding: Finding | None) -> str:
    return cache.digest(finding.signature) if finding else PASSED
