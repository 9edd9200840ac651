"""Name a mistake when a submission behaves exactly as the program that makes it does."""

import functools
from collections.abc import Callable, Mapping, Sequence

from grader.grading.examine import examine
from grader.model import codec
from grader.model.assignment import Assignment, Mistake
from grader.model.grade import Finding
from grader.storage import cache

PASSED = "passed"
Findings = Mapping[str, Finding | None]


def behaviours(assignment: Assignment, mistake: Mistake, cores: int) -> Mapping[str, str]:
    """What the mistake's program does in each case that shows it."""
    source = mistake.source
    if mistake.behaviours is not None or source is None:
        return mistake.behaviours or {}

    def compute() -> bytes:
        cases = [case for case in assignment.cases if case.name in mistake.shown_by]
        findings = examine(assignment, source, cases, cores).findings
        return codec.dumps({name: _behaviour(finding) for name, finding in findings.items()})

    origins = [part for pair in assignment.origins.items() for part in pair]
    key = cache.digest("mistake", cache.engine_digest(), mistake.name, source.text, *origins)
    found: dict[str, str] = codec.loads(cache.remember(key, compute))
    return found


def diagnoser(assignment: Assignment, cores: int) -> Callable[[Findings], dict[str, Mistake]]:
    """The function gives, for each failed case that a known mistake explains, that mistake."""
    known = functools.cache(lambda i: behaviours(assignment, assignment.mistakes[i], cores))

    def diagnose(findings: Findings) -> dict[str, Mistake]:
        suspects: dict[str, list[tuple[Sequence[str], Mistake]]] = {}
        for index, mistake in enumerate(assignment.mistakes):
            evidence = [name for name in mistake.shown_by if name in findings]
            failed = [name for name in evidence if findings[name]]
            if failed and all(known(index).get(n) == _behaviour(findings[n]) for n in evidence):
                for name in failed:
                    suspects.setdefault(name, []).append((evidence, mistake))
        return {name: best for name, found in suspects.items() if (best := _clear_best(found))}

    return diagnose


def _clear_best(suspects: list[tuple[Sequence[str], Mistake]]) -> Mistake | None:
    """The one that agrees on the most cases. No name is better than a wrong one."""
    most = max(len(evidence) for evidence, _ in suspects)
    best = [mistake for evidence, mistake in suspects if len(evidence) == most]
    return best[0] if len(best) == 1 else None


def _behaviour(finding: Finding | None) -> str:
    return cache.digest(finding.behaviour) if finding else PASSED
