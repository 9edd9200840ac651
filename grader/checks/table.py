"""Every kind of check, and the module that carries it out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from grader.checks import call, compare, io, rule, session
from grader.checks.bench import Bench
from grader.model.assignment import Call, Io, Rule, Session
from grader.model.grade import Finding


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
        finding = judge(check, bench)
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
