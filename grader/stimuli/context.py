"""All that one trial has at hand: the program, its files, its limits and how strict it is."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NoReturn

from grader.execution.records import Job, Run
from grader.execution.regexes import Match
from grader.languages.program import Launch, Program
from grader.matchers.options import Options
from grader.model.assignment import Assignment, Trial
from grader.model.checks import Demand
from grader.model.errors import ToolMissingError
from grader.model.finding import Finding, Reason
from grader.model.observation import Observation
from grader.model.source import Source, overlay
from grader.model.text import encode, encode_files

_LEAST_SEARCH_SECONDS = 0.5


class TrialContext:
    def __init__(
        self, program: Program, assignment: Assignment, trial: Trial, explains: bool = True
    ) -> None:
        """Without `explains`, nothing is run only to say more of a failure."""
        self.program, self.assignment, self.trial = program, assignment, trial
        self.explains = explains
        self._linear = {each for s in trial.signals if s.is_linear for each in (s.regex, s.loosely)}
        self.options = Options(
            trial.ignore,
            trial.tolerance,
            trial.exact,
            trial.signals,
            self._search,
            program.truth_is_a_number,
        )
        # The most processor time that a finished run has needed within one time limit.
        self.seconds = 0.0

    @property
    def files(self) -> dict[str, str]:
        """Those that the author lays beside the program."""
        return {**self.assignment.files, **self.trial.files}

    def with_source(self, source: Source) -> "TrialContext":
        """For an edited reference, which alone may share the reference's sandbox."""
        program = self.program.with_source(source, checks=[self.trial.check])
        return TrialContext(program, self.assignment, self.trial)

    def on_reference(self) -> "TrialContext | None":
        """The same trial for the reference, in a sandbox of its own. A kit has none."""
        reference = self.program.open_reference()
        if reference is None:
            return None
        return TrialContext(reference, self.assignment, self.trial, explains=False)

    def ask_author(
        self, request: Mapping[str, Any], helper: Callable[[Any], Any] = lambda _: None
    ) -> Any:
        """Run a function of the author's. A fault in it is raised as a `GraderError`."""
        if request["target"].rpartition(":")[0] not in self.assignment.code:
            self.not_in_kit()
        with self.program.hosts.borrow(self.assignment.code) as host:
            return host.ask(request, helper)

    def not_in_kit(self) -> NoReturn:
        raise ToolMissingError(
            "This case needs files that only the course has. It runs on Gradescope."
        )

    def job(self, launch: Launch, stdin: str = "", demands: Sequence[Demand] = ()) -> Job | Finding:
        """It sends back the files that `demands` look at."""
        job = self.program.job(launch._replace(today=self.trial.today))
        if isinstance(job, Finding):
            return job
        watched = [name for each in demands if each.channel == "files" for name in each.expected]
        ours = encode_files(self.files)
        # A file that the program must write cannot be handed in ready-made.
        theirs = {name: data for name, data in self.program.data.items() if name not in watched}
        files = overlay(theirs, {**overlay(job.files, ours), **ours})
        job = job._replace(files=files, stdin=encode(stdin), watched=watched)
        return self.program.limited(job, self.trial.limits)

    def run(self, job: Job) -> Run:
        run = self.program.sandbox.run(job)
        if another_way := self.program.retry(job, run):
            run = self.program.sandbox.run(another_way)
        self.note_time(job, run)
        return run

    def note_time(self, job: Job, run: Run) -> None:
        if not run.stop:
            self.seconds = max(self.seconds, run.seconds / (1 + job.renewals))

    def observation(self, run: Run) -> Observation:
        """Of a whole run."""
        stdout = (
            run.exact_stdout.decode(errors="surrogateescape") if self.trial.exact else run.stdout
        )
        files = {name: data.decode(errors="surrogateescape") for name, data in run.left.items()}
        return Observation(stdout, run.stderr, run.status, files, ending=self.program.crash(run))

    def _search(
        self, regexes: Sequence[str], lines: Sequence[str]
    ) -> Mapping[tuple[str, str], Sequence[Match]]:
        """Raises `TooSlowError`."""
        seconds = max(_LEAST_SEARCH_SECONDS, self.trial.limits.cpu_seconds)
        return self.program.searcher.search(regexes, lines, seconds, self._linear)


def answered(demands: Sequence[Demand], seen: Observation) -> list[Demand] | Finding:
    """With the reference's own observation wherever the case states nothing."""
    found = []
    for demand in demands:
        expected = getattr(seen, demand.channel) if demand.expected is None else demand.expected
        if demand.channel == "files":
            expected = {n: seen.files.get(n) if t is None else t for n, t in expected.items()}
            if missing := [name for name, text in expected.items() if text is None]:
                return Finding(Reason.FILE_NOT_WRITTEN, {"file": missing[0]})
        found.append(demand._replace(expected=expected))
    return found


def is_open(demand: Demand) -> bool:
    """Whether the reference has yet to supply some of it."""
    files = demand.expected.values() if demand.channel == "files" else ()
    return demand.expected is None or None in files
