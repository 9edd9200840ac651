"""Show a failure on the smallest drawn input that the reference can still judge."""

import json
from typing import Any

from grader.model.checks import Call
from grader.model.finding import Finding
from grader.model.values import OPAQUE, dumps
from grader.stimuli import call_answers, calling, replies
from grader.stimuli.call_faults import faults
from grader.stimuli.calling import Calls
from grader.stimuli.context import TrialContext
from grader.stimuli.shrinking import shrink


def for_call(check: Call, index: int, context: TrialContext) -> Finding | None:
    reference = context.on_reference() if check.bounds and context.explains else None
    if reference is None:
        return None

    def first_failing(rows: list[list[Any]]) -> tuple[list[Any], Finding] | None:
        ours = calling.observe_some(check, list(map(dumps, rows)), reference)
        if isinstance(ours, Finding):
            return None
        # An input that the reference cannot answer is not one that the assignment allows.
        usable = [n for n, line in enumerate(ours.lines) if line[:1] == "[" and OPAQUE not in line]
        printed = [ours.printed[n] for n in usable] if check.prints else ()
        ours = Calls("".join(f"{ours.lines[n]}\n" for n in usable), None, printed, ours.run)
        lines = [dumps(rows[n]) for n in usable]
        theirs = calling.observe_some(check, lines, context) if lines else None
        if not isinstance(theirs, Calls):
            return None
        asked = check._replace(
            inputs="\n".join(lines), stated=['{"stdout":null}'] if check.prints else ()
        )
        answers = call_answers.answers_of(asked, [ours], reference)
        for position, finding in faults(asked, answers, theirs, context):
            # A failure that an earlier call caused would not show if this one were made alone.
            alone = calling.observe_some(check, [lines[position]], context)
            single = asked._replace(inputs=lines[position])
            if isinstance(alone, Calls) and any(
                faults(single, [answers[position]], alone, context)
            ):
                return rows[usable[position]], replies.at_call(
                    asked, position, finding, context.program
                )
            break
        return None

    return shrink(replies.line_of(check, index), json.loads(check.bounds), first_failing)
