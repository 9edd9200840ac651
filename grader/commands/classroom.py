"""Grade a whole class."""

import argparse
import contextlib
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from grader.classroom import course, layouts, publish, settings, store, summary, update
from grader.classroom.download import open_download
from grader.commands import options, progress
from grader.execution import guarantees
from grader.execution.sandbox import usable_cores
from grader.languages.table import program_class
from grader.model.assignment import VISIBLE
from grader.model.errors import GraderError
from grader.model.text import count
from grader.reports import class_records

_EPILOG = """Run it again to resume, or to grade only what has changed. A new policy, an edit of
DIR/adjustments.csv and the options for handing back regrade nobody.

exit status: 0 every student has a score, 1 some have none or no row in the gradebook,
2 could not grade"""
_LOG_SECONDS = 15


def run(arguments: Sequence[str]) -> int:
    given = _parse(arguments)
    source, out = given.source.resolve(), given.out.resolve()
    if source == out or any(
        source.is_relative_to(out / n) for n in (store.STUDENTS, store.HANDBACK)
    ):
        raise GraderError("--out must not mix results with the submissions. Choose another folder.")
    among = course.candidates(given.assignment)
    with contextlib.closing(open_download(source)) as download:
        roster = layouts.recognise(download, [wanted.file for wanted in among.values()], out)
        taught = course.prepare(download, roster.entries, among, out, progress.prepare)
    asked = settings.Asked(*(getattr(given, name) for name in settings.Asked._fields))
    settled = settings.read(asked, taught.assignments, roster, out)
    private = filter(None, (*asked.earlier, asked.gradebook, asked.roster))
    taught = taught._replace(secrets=[*taught.secrets, *(str(path.resolve()) for path in private)])
    options.warn(taught.assignments)
    needs = (program_class(each.language).needs(each.language) for each in taught.assignments)
    for gap in dict.fromkeys(gap for each in needs for gap in guarantees.gaps(each)):
        print(f"Warning: {gap}", file=sys.stderr)
    with store.open_store(out) as results:
        uploads = count(len(roster.entries), "submission")
        print(
            f"{class_records.title(taught.assignments)}: {uploads} ({roster.layout}).", flush=True
        )
        with _progress(len(roster.entries)) as advance:
            updated = update.update(results, taught, roster, given.jobs, advance)
        published = publish.publish(results, settled, updated.reasons)
    for line in summary.lines(results, settled, updated, published, given.out):
        print(line)
    is_unmatched = settled.gradebook and settled.gradebook.matches.reasons
    return int(bool(is_unmatched) or any(mark.score is None for mark in published.marks.values()))


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = options.parser("class", "Grade a whole class, and show what to teach again.", _EPILOG)
    add = parser.add_argument
    source = "a folder of submissions, or a download from Gradescope or a course platform"
    add("source", type=Path, metavar="SOURCE", help=f"{source}, zipped or not")
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add("-a", "--assignment", help="a built-in name or a path (default: the files decide)")
    add("--jobs", type=int, default=usable_cores(), metavar="N", help="default: one for each core")
    options.add_policy(parser)
    options.add_show(parser, "DIR/handback (default: visible)", VISIBLE)
    add = parser.add_argument_group("filling in the gradebook").add_argument
    add("--gradebook", type=Path, metavar="FILE", help="your own export, or Moodle's worksheet")
    add("--column", metavar="HEADING", help="the one to fill (default: the assignment's title)")
    add("--scale", action="store_true", help="convert the scores to what that column is out of")
    add("--roster", type=Path, metavar="FILE", help="the gradebook's id for each of the download's")
    add = parser.add_argument_group("similarity (each may be repeated)").add_argument
    add("--starter", type=Path, action="append", default=[], metavar="PATH", help="code for all")
    add("--earlier", type=Path, action="append", default=[], metavar="SOURCE", help="another term")
    given = parser.parse_args(arguments)
    if not given.gradebook and (given.column or given.scale or given.roster):
        parser.error("--column, --scale and --roster need --gradebook")
    if given.jobs < 1:
        parser.error("--jobs must be 1 or more")
    return given


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and now and then a line in a log."""
    screen = Console(stderr=True)
    columns = [BarColumn(), MofNCompleteColumn(), TimeRemainingColumn()]
    bar = Progress(
        "Grading", *columns, "left", console=screen, transient=True, refresh_per_second=2
    )
    task = bar.add_task("", total=total)
    logged = time.monotonic()

    def advance() -> None:
        nonlocal logged
        bar.advance(task)
        if not screen.is_interactive and time.monotonic() - logged > _LOG_SECONDS:
            logged, state = time.monotonic(), bar.tasks[0]
            left = f", about {state.time_remaining:.0f} s left" if state.time_remaining else ""
            print(f"{state.completed:.0f} of {total}{left}", file=sys.stderr)

    with bar if screen.is_interactive else contextlib.nullcontext():
        yield advance
