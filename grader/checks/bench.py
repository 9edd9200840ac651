"""All that one trial has at hand: the program, its files and its limits."""

from collections.abc import Mapping, Sequence

from grader.execution.records import Job, Run
from grader.execution.searcher import Match
from grader.languages.program import Launch, Program
from grader.model.assignment import Assignment, Source, Trial
from grader.model.grade import Finding
from grader.model.text import encode, encode_files

_LEAST_SEARCH_SECONDS = 0.5


def overlay(below: Mapping[str, bytes], above: Mapping[str, bytes]) -> dict[str, bytes]:
    """Both trees, without what in `below` clashes with `above` on any file system."""

    def folders(path: str) -> set[str]:
        return {path[:end] for end, letter in enumerate(path) if letter == "/"}

    files = {path.casefold() for path in above}
    taken = files.union(*map(folders, files))
    kept = {
        path: content
        for path, content in below.items()
        if path.casefold() not in taken and files.isdisjoint(folders(path.casefold()))
    }
    return {**kept, **above}


class Bench:
    def __init__(self, program: Program, assignment: Assignment, trial: Trial) -> None:
        self.program, self.assignment, self.trial = program, assignment, trial
        # The most processor time that a finished run has needed within one time limit.
        self.seconds = 0.0

    @property
    def ignore(self) -> Sequence[str]:
        return self.trial.ignore

    def search(
        self, regexes: Sequence[str], lines: Sequence[str]
    ) -> Mapping[tuple[str, str], Sequence[Match]]:
        """Raises `TooSlowError`."""
        seconds = max(_LEAST_SEARCH_SECONDS, self.trial.limits.cpu_seconds)
        return self.program.searcher.search(regexes, lines, seconds)

    def with_source(self, source: Source) -> "Bench":
        """For an edited reference, which alone may share the reference's sandbox."""
        old = self.program
        program = type(old)(old.language, source, old.sandbox, [self.trial.check])
        return Bench(program, self.assignment, self.trial)

    def job(self, launch: Launch, stdin: str = "") -> Job | Finding:
        job = self.program.job(launch)
        if isinstance(job, Finding):
            return job
        ours = encode_files({**self.assignment.files, **self.trial.files})
        files = overlay(self.program.data, overlay(job.files, ours))
        return job._replace(files=files, stdin=encode(stdin), limits=self.trial.limits)

    def run(self, job: Job) -> Run:
        run = self.program.sandbox.run(job)
        if another_way := self.program.retry(job, run):
            run = self.program.sandbox.run(another_way)
        self.note_time(job, run)
        return run

    def note_time(self, job: Job, run: Run) -> None:
        if not run.stop:
            self.seconds = max(self.seconds, run.seconds / (1 + job.renewals))
