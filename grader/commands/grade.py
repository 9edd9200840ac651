"""Grade one submission."""

import argparse
import contextlib
import os
import time
from collections.abc import Sequence
from pathlib import Path

from grader import __version__
from grader.assignment import catalog
from grader.commands import options, progress
from grader.commands.table import COMMANDS, is_kit
from grader.grading import detect, engine
from grader.grading.investigator import Effort
from grader.model.errors import AuthorError, GraderError
from grader.model.grade import Grade
from grader.model.text import did_you_mean
from grader.reports import gradescope, terminal
from grader.reports.view import Invocation
from grader.storage.atomic import write_atomically
from grader.submission.choose import choose
from grader.submission.upload import Upload

_OTHER_COMMANDS = """other commands, each with its own --help:
  class    grade a whole class        verify   prove that an assignment's cases are good
  bundle   make a Gradescope zip      new      start an assignment from a solution
  kit      make a zip for students    record   turn a dialogue into a case
  doctor   say what this machine can and cannot confine

"""
_STATUSES = "exit status: 0 full marks, 1 points lost, 2 could not grade"


class _UsageError(GraderError):
    """Grading never began, so an earlier results file is left alone."""


def run(arguments: Sequence[str]) -> int:
    given = _parse(arguments)
    started = time.monotonic()
    with Upload(Path(given.submission)) as upload:
        named = given.assignment
        paths = [catalog.locate(named)] if named else detect.assignments_for(upload)
        try:
            grades = _grade(upload, paths, given.only, "for staff" if given.diagnosis else "whole")
            invocation = Invocation(options.program_name(), given.submission, named)
            results = gradescope.render(grades, invocation, time.monotonic() - started)
        except (AuthorError, _UsageError):
            raise
        except Exception as error:
            from grader.reports.errors import explain

            with contextlib.suppress(OSError):
                write_atomically(given.results, gradescope.render_failure(explain(error)))
            raise
    try:
        write_atomically(given.results, results)
        if given.diagnosis:
            from grader.reports import diagnosis

            write_atomically(given.diagnosis, diagnosis.render(grades))
        if given.html:
            from grader.reports import html

            page = (
                html.for_student(grades, given.show)
                if given.show
                else html.render(grades, invocation)
            )
            write_atomically(given.html, page)
    finally:
        print(terminal.render(grades, invocation, terminal.paint_for_stdout()), end="", flush=True)
    return 0 if all(grade.full_marks for grade in grades) else 1


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    epilog = _STATUSES if is_kit() else _OTHER_COMMANDS + _STATUSES
    parser = options.parser("", "Grade a submission, and explain what to fix.", epilog)
    add = parser.add_argument
    add("submission", metavar="SUBMISSION", help="a folder, a zip or one file")
    add("-a", "--assignment", help="a built-in name or a path (default: the files decide)")
    add("--results", type=Path, default="results.json", metavar="FILE", help="default: %(default)s")
    add("--html", type=Path, metavar="FILE", help="also write the report as one web page")
    options.add_show(parser, "make the --html page safe to hand back: it", None)
    add(
        "--diagnosis", type=Path, metavar="FILE", help="also write the faults and a repair, as JSON"
    )
    add("--only", metavar="TEXT", help="run only the cases whose name or group has this text")
    add("--version", action="version", version=__version__)
    first = arguments[0] if arguments else "."
    if not os.path.exists(first) and first.isalpha() and (guess := did_you_mean(first, COMMANDS)):
        parser.error(f"There is no command, file or folder named {first}. Did you mean {guess}?")
    given = parser.parse_args(arguments)
    if given.show and not given.html:
        parser.error("--show changes only the page that --html writes. Add --html FILE.")
    for output in filter(None, (given.results, given.html, given.diagnosis)):
        if _is_students_own(output, Path(given.submission)):
            parser.error(f"{output} is a part of the submission, which is never changed.")
    return given


def _is_students_own(output: Path, submission: Path) -> bool:
    inside = output.parent.resolve().joinpath(output.name).is_relative_to(submission.resolve())
    return inside and output.is_file() and output.suffix not in (".json", ".html")


def _grade(upload: Upload, paths: Sequence[Path], only: str | None, effort: Effort) -> list[Grade]:
    assignments = list(map(progress.prepare, paths))
    options.warn(assignments)
    chosen = [assignment for assignment in assignments if engine.select(assignment, only)]
    if not chosen:
        guess = did_you_mean(only or "", (c.name for each in assignments for c in each.cases))
        raise _UsageError(
            f'No case matches "{only}".' + (f' Did you mean "{guess}"?' if guess else "")
        )
    secrets = [str(upload.path), *(str(path.parent) for path in paths)]
    # Work may be saved in a kit's folder, or beside its assignment.
    upload.private = {
        *map(str, paths),
        *(p for a in assignments for p in a.origins if os.path.isfile(p)),
    }
    return [
        engine.grade(each, choose(upload, each.wanted), options.slots(each), only, secrets, effort)
        for each in chosen
    ]
