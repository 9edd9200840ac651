"""Grade a whole class."""

import argparse
import contextlib
import statistics
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path

from rich import console, progress

from grader.classroom import course, gradebook, layouts, store
from grader.classroom.download import open_download
from grader.commands import options
from grader.execution import guarantees
from grader.execution.sandbox import usable_cores
from grader.languages.table import program_class
from grader.model.errors import GraderError
from grader.model.text import count, number
from grader.reports import marks
from grader.reports.marks import Skipped

_EPILOG = """Run it again to resume, or to grade only what has changed.

exit status: 0 every student has a score, 1 some have none, 2 could not grade"""
_MOST_SKIPPED = 20
_LOG_SECONDS = 15


def run(arguments: Sequence[str]) -> int:
    given = _parse(arguments)
    source, out = given.source.resolve(), given.out.resolve()
    if source == out or source.is_relative_to(out / store.STUDENTS):
        raise GraderError("--out must not mix results with the submissions. Choose another folder.")
    among = course.candidates(given.assignment)
    with contextlib.closing(open_download(source)) as download:
        roster = layouts.recognise(download, [wanted.file for wanted in among.values()], out)
        taught = course.prepare(download, roster.entries, among, out, options.cores_for_one())
    options.warn(taught.assignments)
    needs = (program_class(each.language).needs(each.language) for each in taught.assignments)
    for gap in dict.fromkeys(gap for each in needs for gap in guarantees.gaps(each)):
        print(f"Warning: {gap}", file=sys.stderr)
    with store.open_store(out) as results:
        uploads = count(len(roster.entries), "submission")
        print(f"{marks.title(taught.assignments)}: {uploads} ({roster.layout}).", flush=True)
        with _progress(len(roster.entries)) as advance:
            summary = gradebook.update(results, taught, roster, given.jobs, advance)
    for line in _report(summary, roster.skipped, marks.max_score(taught.assignments), given.out):
        print(line)
    return int(bool(summary.reasons))


def _parse(arguments: Sequence[str]) -> argparse.Namespace:
    parser = options.parser("class", "Grade a whole class, and show what to teach again.", _EPILOG)
    add = parser.add_argument
    source = "a folder of submissions, or a download from Gradescope, Canvas or Moodle"
    add("source", type=Path, metavar="SOURCE", help=f"{source}, zipped or not")
    add("--out", type=Path, required=True, metavar="DIR", help="the folder for the results")
    add("-a", "--assignment", help="a built-in name or a path (default: the files decide)")
    add("--jobs", type=int, default=usable_cores(), metavar="N", help="default: one for each core")
    given = parser.parse_args(arguments)
    if given.jobs < 1:
        parser.error("--jobs must be 1 or more")
    return given


@contextlib.contextmanager
def _progress(total: int) -> Iterator[Callable[[], None]]:
    """A bar on a terminal, and now and then a line in a log."""
    screen = console.Console(stderr=True)
    columns = [progress.BarColumn(), progress.MofNCompleteColumn(), progress.TimeRemainingColumn()]
    bar = progress.Progress(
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


def _report(
    summary: gradebook.Summary, skipped: Sequence[Skipped], most: float, out: Path
) -> Iterator[str]:
    now, earlier = summary.scores, summary.earlier
    left_out = [f"{path}: {reason}" for path, reason in skipped[:_MOST_SKIPPED]]
    if rest := skipped[_MOST_SKIPPED:]:
        left_out.append(f"and {len(rest):,} more, in {out / store.SKIPPED}")
    sections = {
        "Left out": left_out,
        "Scores that moved": [
            f"{student}: {_score(earlier[folder].score)} -> {_score(score)}"
            for folder, (student, score) in now.items()
            if folder in earlier and earlier[folder].score != score
        ],
        "New": [
            f"{s.student}: {_score(s.score)}"
            for f, s in now.items()
            if earlier and f not in earlier
        ],
        "No longer in the class": [s.student for f, s in earlier.items() if f not in now],
        "Not graded": [
            f"{s.student}: {summary.reasons[f]}" for f, s in now.items() if f in summary.reasons
        ],
        "Edited since the last run, and kept as": [str(out / path.name) for path in summary.edited],
    }
    for heading, lines in sections.items():
        if lines:
            yield f"{heading}:"
            yield from (f"  {marks.legible(line)}" for line in lines)
    tally = f"{summary.graded:,} graded, {summary.unchanged:,} unchanged"
    yield f"{count(len(now), 'student')}: {tally}, {len(summary.reasons):,} not graded."
    if scores := [each.score for each in now.values() if each.score is not None]:
        yield f"Median score: {_score(statistics.median(scores))}/{_score(most)}."
    yield f"Open {out / store.INDEX}. The scores are in {out / store.GRADES}."


def _score(score: float | None) -> str:
    return "no score" if score is None else number(score)
