"""Make many calls of a function in one run, and collect what each of them did."""

import functools
from collections.abc import Sequence

from grader.execution.records import NEXT_CALL
from grader.languages.program import Launch
from grader.model.checks import Call
from grader.model.finding import Finding
from grader.model.observation import Observation
from grader.stimuli import replies
from grader.stimuli.context import TrialContext

# Replies are written in blocks, and each block has the whole time limit.
_BLOCK = 256
_BYTES_A_REPLY = 64


class Calls:
    def __init__(
        self, text: str, interruption: Finding | None, printed: Sequence[str], run: Observation
    ) -> None:
        # A line for each call that came back.
        self.text = text
        # Why the next did not, if it did not.
        self.interruption = interruption
        # What each printed, if the check looks at that.
        self.printed = printed
        # Of the run that made them all.
        self.run = run

    @functools.cached_property
    def lines(self) -> list[str]:
        return self.text.split("\n")[:-1]

    def observation(self, index: int, context: TrialContext) -> Observation:
        printed = self.printed[index] if index < len(self.printed) else ""
        seen = replies.observation(self.lines[index], context.program, printed)
        return seen._replace(files=self.run.files, stderr=self.run.stderr)


def observe(check: Call, context: TrialContext) -> Calls | Finding:
    many = check.inputs.count("\n") >= _BLOCK and not check.is_sequence
    calls = _in_blocks(check, _BLOCK if many else 1, context)
    if many and isinstance(calls, Calls) and calls.interruption:
        # The block's replies died with the child. Go over it again to find the call at fault.
        done = len(calls.lines)
        suspects = "\n".join(check.inputs.split("\n", done + _BLOCK)[done : done + _BLOCK])
        again = _in_blocks(check, 1, context, suspects)
        if isinstance(again, Calls) and again.interruption:
            printed = [*calls.printed[:done], *again.printed]
            return Calls(calls.text + again.text, again.interruption, printed, again.run)
    return calls


def observe_some(check: Call, lines: Sequence[str], context: TrialContext) -> Calls | Finding:
    """Other inputs than the check's own, through the same build."""
    return _in_blocks(check, 1, context, "\n".join(lines))


def _in_blocks(check: Call, block: int, context: TrialContext, inputs: str = "") -> Calls | Finding:
    inputs = inputs or check.inputs
    launch = Launch(call=check, inputs=inputs, block=block, sanitize=check.sanitize)
    job = context.job(launch, check.stdin, check.demands)
    if isinstance(job, Finding):
        return job
    count = inputs.count("\n") + 1
    room = job.reply_bytes + (2 * len(check.answers) or count * _BYTES_A_REPLY)
    run = context.run(job._replace(renewals=count // _BLOCK, reply_bytes=room))
    text = replies.read(check, run, count, context.program)
    if isinstance(text, Finding):
        return text
    whole = context.observation(run)
    calls = Calls(text, None, whole.stdout.split(NEXT_CALL)[1:] if check.prints else (), whole)
    if text.count("\n") < count:
        calls.interruption = replies.interruption(run, calls.lines, context.program, room)
    return calls
