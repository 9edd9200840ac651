"""Take from the reference whatever a case does not state about its calls."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from grader.matchers.value import either
from grader.model import values
from grader.model.checks import Call
from grader.model.finding import Finding, Reason
from grader.model.observation import Observation
from grader.stimuli import calling, replies
from grader.stimuli.calling import Calls
from grader.stimuli.context import TrialContext, answered, is_open


def with_answers(check: Call, context: TrialContext) -> Call | Finding:
    if check.each_of:
        return check
    if check.through:
        before = _calls(check._replace(function=check.through, in_place=True), context)
        if isinstance(before, Finding):
            return before
        inputs = "\n".join(values.dumps(json.loads(line)[1:]) for line in before.lines)
        check = check._replace(inputs=inputs, through="")
    # Even if the case states everything, the run shows how long an honest program takes.
    calls = _calls(check, context)
    if isinstance(calls, Finding):
        is_whole = check.is_stated and not any(map(is_open, check.demands))
        return check._replace(alternatives=()) if is_whole else calls
    columns = [calls]
    for source in check.alternatives:
        other = _calls(check, context.with_source(source))
        if isinstance(other, Finding):
            return other
        columns.append(other)
    demands = answered(check.demands, calls.run)
    if isinstance(demands, Finding):
        return demands
    answers = "\n".join(answers_of(check, columns, context))
    return check._replace(answers=answers, demands=demands, stated=(), alternatives=())


def answers_of(check: Call, columns: Sequence[Calls], context: TrialContext) -> list[str]:
    """One line for each call, from what the reference and each alternative did."""
    if len(columns) == 1 and not (check.stated or check.prints or check.raises):
        return columns[0].lines
    stated = [json.loads(each) for each in check.stated] or [{}]
    stated *= len(columns[0].lines) if len(stated) == 1 else 1
    return [
        values.dumps(_answer(check, given, [each.observation(n, context) for each in columns]))
        for n, given in enumerate(stated)
    ]


def _answer(check: Call, stated: Mapping[str, Any], seen: Sequence[Observation]) -> Any:
    answer = {key: stated[key] for key in ("exception", "stdout") if key in stated}
    if answer.get("stdout", "") is None:
        answer["stdout"] = seen[0].stdout
    pins = {int(position): value for position, value in stated.get("result", {}).items()}
    if seen[0].exception and not pins:
        answer.setdefault("exception", {"type": _declared(check, seen[0])})
    elif "exception" not in answer and stated.get("result") != {}:
        width = 1 + (len(check.parameters) if check.in_place else 0)
        rows = [
            [_pinned(pins[n], item) if n in pins else item for n, item in enumerate(row)]
            for row in (each.result or [None] * width for each in seen)
        ]
        answer["result"] = either(rows, check.mix)
    return answer["result"] if answer.keys() == {"result"} else answer


def _pinned(stated: Any, returned: Any) -> Any:
    """YAML has only lists, so a list stands for a generator where the reference gives one."""
    is_iterator = isinstance(stated, list) and values.tag_of(returned) == "$iterator"
    return {"$iterator": stated} if is_iterator else stated


def _declared(check: Call, seen: Observation) -> str | None:
    bases = seen.exception["bases"] if seen.exception else ()
    return next((kind for kind in check.raises if kind.rpartition(".")[2] in bases), None)


def _calls(check: Call, context: TrialContext) -> Calls | Finding:
    """Or why the program's calls cannot serve as answers."""
    calls = calling.observe(check._replace(sanitize=False), context)
    if isinstance(calls, Finding):
        return calls
    for index, line in enumerate(calls.lines):
        if not line.startswith("[") or values.OPAQUE in line:
            seen = replies.observation(line, context.program)
            unread = [p for p in values.parts(seen.result) if values.tag_of(p) == values.OPAQUE]
            finding = Finding(Reason.INCOMPARABLE, {"value": unread[0]}) if unread else seen.ending
            if finding and not _declared(check, seen):
                return replies.at_call(check, index, finding, context.program)
    if calls.interruption:
        return replies.at_call(check, len(calls.lines), calls.interruption, context.program)
    return calls
