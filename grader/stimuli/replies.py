"""Read a child's replies to calls, which may hold anything, as observations.

The first line says how loading went. Each later one is a list, of the returned value and then
the arguments as the call left them, or a mapping that describes an exception.
"""

import json
from collections.abc import Sequence
from typing import Any

from grader.execution.records import Run
from grader.languages import endings
from grader.languages.program import Program
from grader.model import values
from grader.model.checks import Call, Demand
from grader.model.finding import Finding, Reason
from grader.model.observation import Observation

_MOST_NAMES = 500
_MATCHERS = {"exception": "exception", "result": "value", "stdout": "text"}


def read(check: Call, run: Run, calls: int, program: Program) -> str | Finding:
    """The complete reply lines, each with its end, or why the function was never called."""
    header, is_loaded, text = run.replies.decode("utf-8", "replace").partition("\n")
    if not is_loaded:
        crash = program.crash(run) or Finding(Reason.ENDED_PROGRAM)
        return crash.having(stage="loading", function=check.function)
    match values.parse_reply(header):
        case {"defined": list(names), "error": error} if check.function not in names:
            if isinstance(error, dict):
                crash = program.exception(error)
                return crash.having(stage="defining", function=check.function)
            wanted = {call.function for call in program.calls}
            others = {name[:100] for name in names[:_MOST_NAMES] if isinstance(name, str)}
            return endings.missing_function(check.function, others - wanted)
    rest = text.split("\n", calls)[-1] if text.count("\n") > calls else text.rpartition("\n")[2]
    return text.removesuffix(rest)


def interruption(run: Run, lines: Sequence[str], program: Program, room: int) -> Finding:
    """Why there are fewer replies than calls."""
    if len(run.replies) >= room:
        return Finding(Reason.GARBLED)
    last = values.parse_reply(lines[-1]) if lines else None
    if run.succeeded and isinstance(last, dict):
        return program.exception(last)
    return program.crash(run) or Finding(Reason.ENDED_PROGRAM)


def observation(line: str, program: Program, printed: str = "") -> Observation:
    match values.parse_reply(line):
        case list(result) if result:
            return Observation(printed, result=result)
        case {"raised": str(kind), "message": str(message), "bases": list(bases)} as error:
            exception = {"kind": kind, "message": message, "bases": bases}
            return Observation(printed, exception=exception, ending=program.exception(error))
    return Observation(printed, ending=Finding(Reason.GARBLED))


def demands(answer: str) -> list[Demand]:
    expected = json.loads(answer)
    if isinstance(expected, list) or values.tag_of(expected):
        return [Demand("value", "result", expected)]
    return [Demand(by, name, expected[name]) for name, by in _MATCHERS.items() if name in expected]


def line_of(check: Call, index: int) -> Any:
    return json.loads(check.inputs.split("\n", index + 1)[index])


def at_call(check: Call, index: int, finding: Finding, program: Program) -> Finding:
    """The same finding, with the call that led to it."""
    call = line_of(check, index)
    step = call if isinstance(call, dict) else {}
    facts = {
        "stage": "calling",
        "function": step.get("method") or step.get("attribute") or check.function,
        "call": (check.function, call),
        "parameters": check.parameters,
        "in_place": check.in_place,
        "notation": program.notation,
        "familiar": check.answers,
    }
    if check.is_sequence:
        facts["steps"] = [(check.function, line_of(check, earlier)) for earlier in range(index)]
    if check.stdin:
        facts["stdin"] = check.stdin
    return finding._replace(facts={**facts, **finding.facts})
