"""Name a mistake when a submission behaves exactly as the program that makes it does."""

from collections.abc import Mapping, Sequence

from grader.grading.examine import examine
from grader.grading.layout import Layout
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


def recognise(
    assignment: Assignment, possible: Sequence[Mistake], findings: Findings, is_located: bool
) -> Mistake | None:
    """The one that these findings show. `is_located` if its function is known to be at fault."""
    suspects = []
    for mistake in possible:
        evidence = [name for name in mistake.shown_by if name in findings]
        known = behaviours(assignment, mistake, 1) if any(map(findings.get, evidence)) else {}
        agreed = [name for name in evidence if known.get(name) == _behaviour(findings[name])]
        # In a program of another shape, the same mistake may fail a further case in another way.
        alike = [name for name in evidence if findings[name] and known.get(name) != PASSED]
        is_enough = {*agreed, *(alike if is_located else ())} == set(evidence)
        if is_enough and any(map(findings.get, agreed)):
            suspects.append((len(agreed), mistake))
    return _clear_best(suspects) if suspects else None


def warm(assignment: Assignment, cores: int) -> None:
    """Fill the cache, so that naming a mistake will run no program."""
    for mistake in assignment.mistakes:
        behaviours(assignment, mistake, cores)
        Layout(assignment).functions_of(mistake)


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
