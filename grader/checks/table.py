"""Every kind of check, and the module that carries it out."""

from collections.abc import Callable
from typing import Any, NamedTuple

from grader.checks import call, io, rule, session
from grader.checks.bench import Bench
from grader.model.assignment import Call, Io, Rule, Session
from grader.model.grade import Finding


class Kind(NamedTuple):
    # Runs the student's program, and says what is wrong with it, if anything.
    judge: Callable[[Any, Bench], Finding | None]
    # Runs the reference, and gives the check with its answers in, or why that failed.
    complete: Callable[[Any, Bench], Any]


KINDS: dict[type, Kind] = {
    Io: Kind(io.judge, io.complete),
    Call: Kind(call.judge, call.complete),
    Session: Kind(session.judge, session.complete),
    Rule: Kind(rule.judge, lambda check, bench: check),
}
