"""Every kind of check, and the module that carries it out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from grader.checks import call, compare, io, rule, session
from grader.checks.bench import Bench
from grader.execution.searcher import TooSlowError
from grader.model.assignment import Call, Io, Rule, Session
from grader.model.grade import Finding

_TOO_SLOW_TO_READ = (
    "Searching its output for this assignment's signals took too long, and was stopped. If your "
    "program prints no more than it should, tell the course staff: a regex of theirs is too slow."
)
_TOO_SLOW = Finding(_TOO_SLOW_TO_READ, behaviour="too slow to read", runaway=_TOO_SLOW_TO_READ)


class Kind(NamedTuple):
    # Runs the student's program, and says what is wrong with it, if anything.
    judge: Callable[[Any, Bench], Finding | None]
    # Runs the reference, and gives the check with its answers in, or why that failed.
    complete: Callable[[Any, Bench], Any]


def _showing_files(
    judge: Callable[[Any, Bench], Finding | None],
) -> Callable[[Any, Bench], Finding | None]:
    """A case's own files are a part of what was sent."""

    def judge_and_show(check: Any, bench: Bench) -> Finding | None:
        try:
            finding = judge(check, bench)
        except TooSlowError:
            return _TOO_SLOW
        if finding is None or not finding.evidence:
            return finding
        return finding._replace(evidence=[*compare.files(bench.trial.files), *finding.evidence])

    return judge_and_show


KINDS: dict[type, Kind] = {
    Io: Kind(_showing_files(io.judge), io.complete),
    Call: Kind(_showing_files(call.judge), call.complete),
    Session: Kind(_showing_files(session.judge), session.complete),
    Rule: Kind(rule.judge, lambda check, bench: check),
}
