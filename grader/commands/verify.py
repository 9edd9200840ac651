"""Prove that an assignment's cases are good."""

import os
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import Any

from grader.assignment import catalog
from grader.assignment.equivalents import load_equivalents
from grader.assignment.samples import load_samples
from grader.authoring import mutation, report, soundness
from grader.authoring.batch import Batch
from grader.commands import options
from grader.commands.table import COULD_NOT_GRADE
from grader.execution.sandbox import usable_cores
from grader.grading import answers
from grader.model.errors import GraderError
from grader.model.text import printable
from grader.reports.errors import explain
from grader.reports.terminal import paint_for_stdout

_EPILOG = "exit status: 0 sound, 1 faults found, 2 could not verify"
_SOUND, _FAULTY = 0, 1


def run(arguments: Sequence[str]) -> int:
    parser = options.parser("verify", __doc__, _EPILOG)
    add = parser.add_argument
    add(
        "assignment",
        nargs="?",
        metavar="ASSIGNMENT",
        help="a name or a path (default: every built-in)",
    )
    add("--mutate", action="store_true", help="also grade small faults made in the reference")
    given = parser.parse_args(arguments)
    if given.assignment is not None:
        return _verify(catalog.locate(given.assignment), given.mutate)
    if not catalog.built_in():
        raise GraderError("There is no built-in assignment. Give the path of one.")
    statuses = []
    for path in catalog.built_in().values():
        try:
            statuses.append(_verify(path, given.mutate))
        except GraderError as error:
            # A missing compiler is no reason to leave the others untried.
            print(*map(printable, explain(error).split("\n")), sep="\n", file=sys.stderr)
            statuses.append(COULD_NOT_GRADE)
        print()
    return max(statuses)


def _verify(path: Path, mutate: bool) -> int:
    paint = paint_for_stdout()
    written = catalog.load(path)
    samples, equivalents = load_samples(written), load_equivalents(written)
    print(paint(printable(f"{written.title} ({written.name})"), "bold"), flush=True)
    batch = Batch(usable_cores(), _progress)
    # Not from the cache: the reference may have changed in a way that its files do not show.
    assignment = written if path.suffix == ".json" else answers.with_answers(written, batch.cores)
    claims = soundness.verify(written, assignment, samples, batch)
    print(*report.claims(claims, paint), sep="\n", flush=True)
    sound = not any(claim.faults for claim in claims)
    if mutate and claims[0].faults:
        print("  No mutants were graded: a case that the reference fails would catch them all.")
    elif mutate:
        if assignment.reference is None:
            raise GraderError("Mutants are made from the reference, and this assignment has none.")
        found = mutation.mutate(assignment, assignment.reference, equivalents, batch)
        file = assignment.verify_files.get("equivalents")
        file = file and file.removeprefix(os.getcwd() + os.sep)
        print(*report.mutation(found, assignment.reference, file, paint), sep="\n")
        sound = sound and found.sound
    print(paint("Sound.", "green") if sound else paint("Faults were found.", "red"), flush=True)
    return _SOUND if sound else _FAULTY


def _progress(steps: Iterable[Any], title: str, total: int) -> Iterable[Any]:
    if not sys.stderr.isatty():
        yield from steps
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        yield from bar.track(steps, total, description=title)
