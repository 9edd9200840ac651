"""Cut cases down to probes: single small runs that are quick to make and to judge."""

import contextlib
import copy
import itertools
from collections.abc import Iterator, Sequence
from typing import Any

from grader.execution.records import NEXT_CALL, Job, Run
from grader.execution.sandbox import Sandbox
from grader.grading.diagnosis.reruns import Reruns
from grader.languages.experiments import Probe
from grader.languages.program import Launch, Program
from grader.matchers.demands import first_unmet
from grader.model.assignment import Trial
from grader.model.checks import Call, Io, Session, call_of
from grader.model.finding import Finding, Reason
from grader.model.source import Files
from grader.stimuli import playing, replies
from grader.stimuli import table as stimuli

_SAMPLED_CALLS = 12
_MOST_INPUT = 5000
_CRASHES = (Reason.EXCEPTION, Reason.SIGNAL, Reason.ENDED_PROGRAM, Reason.GARBLED)


class Probes:
    def __init__(self, reruns: Reruns) -> None:
        self._reruns = reruns
        self._made: dict[str, Probe] = {}
        self._folders: list[Files] = []

    def sample(self, trial: Trial) -> list[Probe]:
        """Of many calls, some that are evenly spread."""
        check = trial.check
        if not isinstance(check, Call) or check.is_sequence or check.each_of:
            return self._of(trial)
        count = check.inputs.count("\n") + 1
        return self.calls(trial, range(0, count, -(-count // _SAMPLED_CALLS)))

    def failing(self, trial: Trial, finding: Finding) -> list[Probe]:
        check = trial.check
        is_one_call = isinstance(check, Call) and not (check.is_sequence or check.each_of)
        return (
            self.calls(trial, [finding.facts.get("first_wrong", 0)])
            if is_one_call
            else self._of(trial)
        )

    def calls(self, trial: Trial, positions: Sequence[int]) -> list[Probe]:
        check = trial.check
        assert isinstance(check, Call)
        inputs, answers = (
            text.split("\n", max(positions) + 1) for text in (check.inputs, check.answers)
        )
        singles = (check._replace(inputs=inputs[n], answers=answers[n]) for n in positions)
        return [probe for each in singles for probe in self._of(trial._replace(check=each))]

    def _of(self, trial: Trial) -> list[Probe]:
        check = trial.check
        if not isinstance(check, Io | Call | Session) or getattr(check, "sanitize", False):
            return []
        check = check._replace(
            demands=[d for d in check.demands if d.channel in ("stdout", "status")]
        )
        if isinstance(check, Session):
            launch = playing.launch_of(check)
            stdin = "".join(f"{turn.send}\n" for turn in check.turns if turn.send is not None)
            if any(turn.ends_input for turn in check.turns):
                return []
        elif isinstance(check, Call):
            launch, stdin = Launch(call=check, inputs=check.inputs), check.stdin
        else:
            launch, stdin = Launch(arguments=check.arguments), check.stdin
        if len(stdin) + len(launch.inputs.partition("\n")[0]) > _MOST_INPUT:
            return []
        files = {**self._reruns.assignment.files, **trial.files}
        # Probes with the same files share a folder.
        self._folders += [] if files in self._folders else [files]
        folder = self._folders.index(files)
        key = repr((check, folder, trial.ignore, trial.tolerance, trial.exact, trial.signals))
        if key not in self._made:
            judge = _Judge(self._reruns, trial._replace(check=check, partial=False), stdin)
            launch = launch._replace(today=trial.today)
            self._made[key] = Probe(
                launch, stdin, self._folders[folder], judge.job, judge.run, judge.record
            )
        return [self._made[key]]


class _Judge:
    def __init__(self, reruns: Reruns, trial: Trial, stdin: str) -> None:
        self._reruns, self._trial, self._stdin = reruns, trial, stdin
        self._known: dict[object, float] = {}
        self._context = reruns.context(reruns.program(reruns.graded.source), trial)

    def job(self, program: Program, launch: Launch) -> Job | Finding:
        return self._reruns.context(program, self._trial).job(launch, self._stdin)

    def run(self, program: Program) -> float:
        return _progress(stimuli.judge(self._reruns.context(program, self._trial)).finding)

    def record(self, record: Sequence[Any]) -> float:
        key = repr(record)
        if key not in self._known:
            try:
                self._known[key] = self._judged(*record)
            except (TypeError, ValueError, IndexError, StopIteration):
                # The program wrote this itself.
                self._known[key] = 0
        return self._known[key]

    def _judged(
        self, status: int | None, printed: str, reads: list[int], lines: list[str]
    ) -> float:
        check, context = self._trial.check, self._context
        is_plain = isinstance(check, Call) and not (check.prints or check.checker or check.each_of)
        if (
            isinstance(check, Call)
            and is_plain
            and len(lines) == 1
            and not status
            and not check.is_sequence
        ):
            seen = replies.observation(lines[0], context.program)
            return _progress(first_unmet(replies.demands(check.answers), seen, context.options))
        has_header = call_of(check) is not None
        printed = NEXT_CALL + printed if isinstance(check, Call) else printed
        said = "".join(f"{line}\n" for line in [*(["{}"] if has_header else []), *lines])
        run = Run(status or 0, None, printed, "", said.encode(), 0, printed.encode())
        program = copy.copy(context.program)
        program.sandbox = _Replay(program.sandbox, run, reads, status is None)  # type: ignore[assignment]
        return self.run(program)


class _Replay:
    """Stands in for a sandbox, and for a conversation: every job goes as one that was recorded."""

    def __init__(self, real: Sandbox, run: Run, reads: Sequence[int], waits: bool) -> None:
        self._real = real
        self._run, self._ends = run, [0, *reads, *([] if waits else [len(run.stdout)])]
        self._reads = len(reads)
        self._turns: Iterator[tuple[int, tuple[int, int]]] = iter(())

    def run(self, job: Job) -> Run:
        """A job that sends files back is a build."""
        return self._real.run(job) if job.collect else self._run

    @contextlib.contextmanager
    def converse(self, job: Job) -> Iterator["_Replay"]:
        self._turns = enumerate(itertools.pairwise(self._ends))
        yield self

    def listen(self) -> tuple[str, bool]:
        number, (start, end) = next(self._turns, (self._reads, (0, 0)))
        return self._run.stdout[start:end], number < self._reads

    def send(self, line: str | None) -> None:
        pass

    def finish(self) -> Run:
        return self._run


def _progress(finding: Finding | None) -> float:
    """1 for a pass. A wrong answer is better than a crash, and the later it comes the better."""
    if finding is None:
        return 1
    if finding.is_runaway or finding.reason in _CRASHES:
        return 0
    far = len(finding.facts.get("dialogue", ())) + finding.facts.get("line", 0)
    return 0.2 + 0.4 * float(far / (far + 4))
