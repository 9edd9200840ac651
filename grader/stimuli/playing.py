"""Play a dialogue to a program, and keep what was said."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.execution.records import Job, Run
from grader.languages.program import Launch
from grader.model.checks import LOCATE, Session, Turn
from grader.model.finding import Finding, Reason
from grader.model.text import encode_files
from grader.stimuli.context import TrialContext

if TYPE_CHECKING:
    from grader.stimuli.child import Exchange

# Hears each turn in which the program comes to wait. True goes on to the next.
Listener = Callable[["Exchange"], bool]


class Played(NamedTuple):
    run: Run
    exchanges: Sequence["Exchange"]

    @property
    def waiting(self) -> bool:
        return self.exchanges[-1].waiting


def launch_of(check: Session) -> Launch:
    inputs = check.call.inputs if check.call else ""
    return Launch(interactive=True, arguments=check.arguments, call=check.call, inputs=inputs)


def play(
    turns: Sequence[Turn], job: Job, context: TrialContext, listener: Listener = lambda _: True
) -> Played:
    # pexpect is loaded only for an assignment that has dialogues.
    from grader.stimuli.child import Child

    with context.program.sandbox.converse(job) as conversation:
        child = Child(conversation)
        try:
            for turn in turns:
                if turn.ends_input:
                    child.sendeof()
                elif turn.send is not None:
                    child.sendline(turn.send)
                exchange = child.turn()
                if not exchange.waiting or not listener(exchange):
                    break
        finally:
            run = conversation.finish()
    if not exchange.waiting and (another_way := context.program.retry(job, run)):
        return play(turns, another_way, context, listener)
    context.note_time(job, run)
    return Played(run, child.exchanges)


def sanitized_ending(
    turns: Sequence[Turn], launch: Launch, context: TrialContext
) -> Finding | None:
    job = context.job(launch._replace(sanitize=LOCATE))
    run = play(turns, job, context).run if isinstance(job, Job) else None
    return context.program.crash(run) if run and not run.stop else None


def past_own_tests(
    launch: Launch, job: Job, crash: Finding, context: TrialContext
) -> Launch | None:
    """A way to start a program that ended before its first read, if its own tests ended it."""

    def starts(other: Job | Finding) -> bool:
        return isinstance(other, Job) and play([Turn(None)], other, context).waiting

    real, way = context.assignment.files, None
    if crash.is_runaway or crash.reason is Reason.NO_FUNCTION:
        return None
    if "own_tests" in context.trial.ignore:
        way = launch._replace(past_own_tests=True)
    elif crash.reason is Reason.OWN_ASSERT and not real.keys().isdisjoint(context.trial.files):
        # Tests that fail only because the case replaced a data file are always forgiven.
        with_real_files = job._replace(files={**job.files, **encode_files(real)})
        way = launch._replace(asserts=False) if starts(with_real_files) else None
    return way if way and starts(context.job(way)) else None
