"""Let an author's function play the program. The function runs in a host, and the program here."""

import contextlib
from typing import Any

from grader.execution.records import Conversation, Job, Run
from grader.languages.program import Launch
from grader.matchers import screen
from grader.matchers.turn import Reading
from grader.model.checks import Script, Turn
from grader.model.finding import Finding, Outcome, Reason
from grader.stimuli import crashes
from grader.stimuli.context import TrialContext
from grader.stimuli.playing import past_own_tests, play, sanitized_ending

_MOST_TURNS = 5000
# A terminal cuts a longer line, and acts on control characters.
_MOST_TYPED = 1000


def judge(check: Script, context: TrialContext) -> Outcome:
    launch = Launch(interactive=True, arguments=check.arguments)
    job = context.job(launch)
    if isinstance(job, Finding):
        return Outcome(job)
    finding, never_read = _play(check, launch, context)
    if finding and never_read and (past := past_own_tests(launch, job, finding, context)):
        finding, _ = _play(check, past, context)
    return Outcome(finding)


def with_answers(check: Script, context: TrialContext) -> Script:
    """A script holds its own answers. This shows how long an honest program takes to start."""
    job = context.job(Launch(interactive=True, arguments=check.arguments))
    if isinstance(job, Job):
        play([Turn(None)], job, context)
    return check


def _play(check: Script, launch: Launch, context: TrialContext) -> tuple[Finding | None, bool]:
    files = context.files
    request = {"task": "play", "target": check.target, "as_bytes": check.as_bytes, "files": files}
    with contextlib.closing(_Stage(launch, context)) as stage:
        failure = context.ask_author(request, stage.answer)

    def sanitized() -> Finding | None:
        typed = [each for each, _, _ in stage.exchanges[1:]]
        turns = [Turn(None), *(Turn(each, ends_input=each is None) for each in typed)]
        return sanitized_ending(turns, launch, context)

    finding = stage.fault and crashes.located(stage.fault, context, sanitized)
    if failure and not finding:
        reason = Reason.SCRIPT_FAILED if "said" in failure else Reason.EXPECT_UNMET
        finding = Finding(reason, failure, behaviour=str(failure))
    if finding is None:
        return None, False
    return finding.having(arguments=check.arguments, dialogue=stage.exchanges), not stage.has_read


class _Stage:
    """Runs the program as the script asks."""

    def __init__(self, launch: Launch, context: TrialContext) -> None:
        self._launch, self._context = launch, context
        self._open = contextlib.ExitStack()
        self._running: tuple[Conversation, Job] | None = None
        self._run: Run | None = None
        # Of the latest run: what was typed, what was printed, and whether it then waited.
        self.exchanges: list[tuple[str | None, str, bool]] = []
        self.turns = 0
        self.has_read = False
        self.fault: Finding | None = None

    def answer(self, question: list[Any]) -> Any:
        match question:
            case ["listen", typed]:
                return self._listen(typed)
            case ["restart", seed]:
                self.close()
                self._launch, self.exchanges = self._launch._replace(luck=seed), []
            case ["signals", name]:
                return self._signals(name)
            case ["status"]:
                return self._run.status if self._run else None
        return None

    def close(self) -> None:
        with self._open:
            if self._running:
                (conversation, job), self._running = self._running, None
                self._run = conversation.finish()
                self._context.note_time(job, self._run)

    def _listen(self, typed: list[str | None]) -> tuple[str, bool] | None:
        """None stops the script."""
        self.turns += 1
        if self.turns > _MOST_TURNS:
            self.fault = Finding(Reason.ENDLESS_DIALOGUE, {"turns": _MOST_TURNS})
            return None
        if self._running is None:
            job = self._context.job(self._launch)
            assert isinstance(job, Job)
            self._running = (
                self._open.enter_context(self._context.program.sandbox.converse(job)),
                job,
            )
        conversation = self._running[0]
        for line in typed:
            conversation.send(line and line[:_MOST_TYPED])
        output, waiting = conversation.listen()
        self.exchanges.append((typed[0] if typed else None, output, waiting))
        self.has_read |= waiting
        if not waiting:
            self.close()
            assert self._run
            self.fault = self._context.program.crash(self._run)
        return None if self.fault else (output, waiting)

    def _signals(self, name: str) -> list[str] | None:
        options = self._context.options
        signal = next((each for each in options.signals if each.name == name), None)
        if signal is None:
            return None
        _, output, waiting = self.exchanges[-1]
        reading = Reading(screen.searched_lines(output), waiting, options)
        spread = (text for _, text in reading.spread(signal)) if signal.last_counts else ()
        return list(dict.fromkeys([*reading.tally(signal, in_prompt=True), *spread]))
