"""Read a child's replies to calls, which may hold anything, and explain the wrong ones.

The first line says how loading went. Each later one is a list, of the returned value and then
the arguments as the call left them, or a mapping that describes an exception.
"""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from grader.checks import compare, values
from grader.execution.records import Run
from grader.languages import endings
from grader.languages.program import Program
from grader.languages.python.program import explain_exception
from grader.model.assignment import Call
from grader.model.grade import Finding, Line
from grader.model.text import shorten

_MOST_NAMES = 500
_MOST_CALL = 160
_GARBLED = Finding("What it gave back was too large or too strange to read.", behaviour="garbled")


def read(check: Call, run: Run, calls: int, program: Program) -> list[str] | Finding:
    """The complete reply lines, or why the function was never called."""
    header, *lines = run.replies.decode("utf-8", "replace").split("\n", calls + 1)
    if not lines:
        crash = program.crash(run) or Finding("It ended the whole program.", behaviour="exit")
        start = f"Your file could not be loaded to call {check.function}."
        return crash._replace(summary=f"{start} {crash.summary}")
    match values.parse_reply(header):
        case {"defined": list(names), "error": error} if check.function not in names:
            wanted = {call.function for call in program.calls}
            others = {name[:100] for name in names[:_MOST_NAMES] if isinstance(name, str)}
            if isinstance(error, dict) and f"def {check.function}(" in program.source.text:
                crash = explain_exception(program.source, error)
                start = f"Loading your file went wrong, and left {check.function} undefined."
                return crash._replace(summary=f"{start} {crash.summary}")
            return endings.missing_function(check.function, others - wanted)
    return lines[:-1]


def interruption(run: Run, lines: Sequence[str], program: Program, room: int) -> Finding:
    """Why there are fewer replies than calls."""
    if len(run.replies) >= room:
        return _GARBLED
    last = values.parse_reply(lines[-1]) if lines else None
    if run.succeeded and isinstance(last, dict):
        return explain_exception(program.source, last)
    ended = Finding("It ended the whole program instead of returning.", behaviour="exit")
    return program.crash(run) or ended


def at_call(check: Call, index: int, finding: Finding, program: Program) -> Finding:
    """The same finding, with the call that led to it."""
    typed = compare.block("input", check.stdin) if check.stdin else []
    summary = finding.summary
    if summary.startswith("It "):
        summary = f"{check.function} did not return. {summary}"
    evidence = [called(check, index, program), *typed, *finding.evidence]
    return finding._replace(summary=summary, evidence=evidence)


def called(check: Call, index: int, program: Program) -> Line:
    arguments = json.loads(check.inputs.split("\n", index + 1)[index])
    shown = ", ".join(values.show(argument, program.show) for argument in arguments)
    return Line("called", f"{check.function}({shorten(shown, _MOST_CALL)})")


def explain(check: Call, index: int, answer: str, line: str, program: Program) -> Finding:
    """For a reply that does not match its answer."""
    reply = values.parse_reply(line)
    expected = values.nearest(json.loads(answer), reply)
    finding = _GARBLED
    if isinstance(reply, dict):
        finding = explain_exception(program.source, reply)
    elif isinstance(reply, list) and len(reply) == len(expected):
        finding = _wrong_value(check, expected, reply, program)
    return at_call(check, index, finding, program)


def gist(answer: str, line: str) -> str:
    """What is wrong in a reply, without what two programs with the same mistake may differ in.

    That is the parts that are right, and the message and line numbers of an exception.
    """
    reply = values.parse_reply(line)
    if not isinstance(reply, list):
        return line.partition(",")[0]
    pairs = zip(values.nearest(json.loads(answer), reply), reply, strict=False)
    return repr([None if values.matches(wanted, found) else [found] for wanted, found in pairs])


def merge(options: Sequence[str], pin: Mapping[str, Any], mix: bool) -> str:
    """One answer from those of the accepted programs. `pin` overrides them by position."""
    rows = [json.loads(option) for option in options]
    for row in rows:
        for position, value in pin.items():
            row[int(position)] = value
    return values.dumps(values.either(rows, mix))


def _wrong_value(check: Call, expected: list[Any], reply: list[Any], program: Program) -> Finding:
    lenient = program.truth_is_a_number
    pairs = zip(expected, reply, strict=True)
    same = [values.matches(wanted, found, lenient) for wanted, found in pairs]
    position = same.index(False) if False in same else 0
    wanted, found = expected[position], reply[position]
    name = check.function
    if position:
        summary = f"{name} left its argument {position} ({check.parameters[position - 1]}) wrong."
    elif found is None:
        summary = (
            f"{name} returned nothing. Is a return missing, or does it print the value instead?"
        )
    elif wanted is None:
        summary = f"{name} returned a value, and should return nothing."
        summary += " It must change the lists that it is given." * check.in_place
    elif values.kind(wanted) != values.kind(found) and not lenient:
        summary = (
            f"{name} returned the wrong type: {values.kind(found)}, not {values.kind(wanted)}."
        )
    else:
        summary = f"{name} returned the wrong value."
    shown = [values.show(value, program.show) for value in (wanted, found)]
    return Finding(
        summary, compare.difference(shown[0], shown[1], familiar=check.answers), shown[1]
    )
