"""Run pytest files in the sandbox: an author's on a student's program, or a student's own."""

import importlib.util
import os
import re
import sys
from collections.abc import Sequence
from typing import Any

from grader.execution.records import Job, Run
from grader.execution.sandbox import Sandbox
from grader.languages import endings, suite_runs
from grader.languages.program import Program
from grader.languages.python import packages
from grader.languages.python.program import PythonProgram
from grader.languages.suite_runs import Event
from grader.model.assignment import Language, Limits, Trial, Wanted
from grader.model.errors import GraderError, ToolMissingError
from grader.model.finding import Finding, Outcome, Reason
from grader.model.source import Files, Source, overlay
from grader.model.text import encode_files

_COLLECTING_SECONDS = 120
_MOST_OWN_TESTS = 500
_NEVER_THEIRS = {"conftest", "pytest", "gradescope_utils", *sys.stdlib_module_names}
_SKIPS = ("Skipped", "SkipTest", "XFailed")


def collect(
    language: Language, wanted: Wanted, reference: Source | None, files: Files, data: Files
) -> list[dict[str, Any]]:
    """The tests of the first of `files`. Raises `GraderError` if it cannot be loaded."""
    source = reference or Source(wanted.file, {})
    with Sandbox(PythonProgram.needs(language), (), 1, _COLLECTING_SECONDS) as sandbox:
        program = PythonProgram(language, source, sandbox, ())
        job = _job(program, Source(next(iter(files)), files), source.files, data)
        # Without a reference there is nothing to import, and listing the tests needs nothing.
        stand_ins = [] if reference else [wanted.file.removesuffix(".py")]
        run, events = _run(program, job, only_lists=True, stand_ins=stand_ins)
    for event in events:
        if error := event.get("error"):
            where = "".join(f"{file}, line {line}: " for file, line, _ in error["frames"][-1:])
            raise GraderError(
                f"The tests cannot be loaded. {where}{error['raised']}: {error['message']}"
            )
        if "tests" in event:
            return list(event["tests"])
    raise GraderError(f"pytest could not list the tests. {run.stop or ''} {run.stderr[-500:]}")


def run(
    program: Program, files: Files, tests: Sequence[str], data: Files, trial: Trial
) -> dict[str, Outcome]:
    suite = Source(tests[0].partition("::")[0], files)
    # An uploaded module that the program does not use is there if the tests name it.
    words = set(re.findall(r"\w+", "\n".join(files.values()))) - _NEVER_THEIRS
    named = {
        path: text
        for path, text in program.source.spare.items()
        if path.rpartition("/")[2].removesuffix(".py") in words
    }
    job = _job(program, suite, {**named, **program.source.files}, data)

    def start(pending: Sequence[str], limits: Limits) -> tuple[Run, list[Event]]:
        timed = job._replace(limits=limits, renewals=2 * len(pending) + 2)
        return _run(program, timed, tests=list(pending), today=trial.today)

    return suite_runs.run_all(
        program, tests, trial.limits, start, lambda event: _outcome(event, program, suite)
    )


def run_own(
    program: Program, tests: Source, tried: Source, data: Files, trial: Trial
) -> Finding | None:
    """Why the student's tests do not pass on `tried`. It quotes only their own lines."""
    theirs = {path: text for path, text in tests.files.items() if path not in tried.files}
    suite = tests._replace(files=theirs)
    job = _job(program, suite, tried.files, data)._replace(limits=trial.limits)
    run, events = _run(
        program, job._replace(renewals=2 * _MOST_OWN_TESTS), has_conftest=False, today=trial.today
    )
    ended = [event for event in events if "ended" in event]
    failures = [
        e.get("error") or e.get("failure") or {}
        for e in events
        if e.get("error") or e.get("failure")
    ]
    failures = [each for each in failures if each.get("raised") not in _SKIPS]
    if stopped := endings.stopped(run):
        return stopped
    if failures or len(ended) < sum("started" in event for event in events):
        frames = [frame for each in failures[:1] for frame in each.get("frames", ())]
        places = [suite.place(file, line) for file, line, _ in frames if file in theirs]
        return Finding(Reason.OWN_TEST_WRONG, {"file": tests.main}, places[-1:])
    return None if ended else Finding(Reason.NO_OWN_TESTS, {"file": tests.main})


def _job(program: Program, suite: Source, tried: Files, data: Files) -> Job:
    spec = importlib.util.find_spec("pytest")
    if spec is None or spec.origin is None:
        raise ToolMissingError(
            "pytest is not installed. Install it with: python -m pip install pytest"
        )
    texts = [*suite.files.values(), *tried.values()]
    task = {
        "name": "suite",
        "file": suite.main,
        "suite": suite.main,
        "own_files": [*suite.files, *tried],
        "pytest_path": [os.path.dirname(os.path.dirname(spec.origin))],
        "packages": packages.path(program, texts, [*suite.files, *tried]),
        "python": os.path.realpath(sys.executable) if os.name == "posix" else sys.executable,
        "has_conftest": "conftest.py" in suite.files,
        "only_lists": False,
        "stand_ins": [],
        "tests": None,
        "today": "",
        "luck": program.luck,
    }
    files = overlay(program.data, encode_files({**tried, **data, **suite.files}))
    return Job(files, task=task, environment=packages.ENVIRONMENT, reply_bytes=16 << 20)


def _run(program: Program, job: Job, **task: object) -> tuple[Run, list[Event]]:
    run, events = suite_runs.sealed(
        program, lambda seal: job._replace(task={**job.task, **task, "seal": seal})
    )
    if not events and run.stop is None:
        raise GraderError(f"pytest does not start on this machine: {run.stderr[-500:]}")
    return run, events


def _outcome(event: Event, program: Program, suite: Source) -> Outcome:
    if "error" in event:
        return Outcome(_finding(event["error"], program, suite))
    finding = None if event["failure"] is None else _finding(event["failure"], program, suite)
    share = min(1, max(0, event["share"][0])) if event["share"] else float(finding is None)
    if share < 1 and finding is None:
        finding = Finding(Reason.TEST_FAILED, {"said": "The test gives only a part of its points."})
    return Outcome(finding, share if finding and share < 1 else 0, event["seconds"])


def _finding(failure: Event, program: Program, suite: Source) -> Finding:
    if failure.get("tampered"):
        return Finding(Reason.TEST_FAILED, {"said": "The program changed unittest's own checks."})
    frames, kind = failure.get("frames", ()), failure.get("raised")
    lines = [suite.place(file, line).code for file, line, _ in frames if file in suite.files]
    facts = {"test_line": lines[-1] if lines else "", "printed": failure.get("printed", "")}
    in_the_test = not frames or frames[-1][0] in suite.files
    if kind in _SKIPS:
        return Finding(
            Reason.TEST_FAILED, {**facts, "said": "It was skipped, so it has not passed."}
        )
    if kind in ("AssertionError", "Failed", None) and in_the_test:
        message = re.sub(r" at 0x[0-9a-fA-F]+", "", failure.get("message", ""))
        compared = [re.sub(r" at 0x[0-9a-fA-F]+", "", each) for each in failure.get("compared", ())]
        # What the author wrote comes first in pytest's message, and last in unittest's.
        said = message.partition("\n")[0].rpartition(" : ")[2]
        if said.startswith("assert "):
            claim = said.removeprefix("assert ")
            facts["untrue"] = "" if compared or claim in ("None", "False") else claim
        elif " : " in message or (kind == "AssertionError" and "\nassert " in message):
            facts["said"] = said
        elif not compared:
            facts["error"] = said
        return Finding(Reason.TEST_FAILED, {**facts, "compared": compared}, (), message)
    return program.exception(failure).having(**facts)
