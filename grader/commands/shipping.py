"""What `bundle` and `kit` share: their arguments, and the checks before anything is written."""

import argparse
import sys
from pathlib import Path

from grader.assignment import catalog
from grader.commands import options, progress
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.packaging.reference import require_full_marks


def parser(command: str, description: str) -> argparse.ArgumentParser:
    made = options.parser(command, description)
    made.add_argument("assignment", metavar="ASSIGNMENT", help="a built-in name or a path")
    made.add_argument("--out", type=_zip_path, required=True, metavar="FILE.zip")
    return made


def checked_assignment(name: str) -> Assignment:
    """With its answers in, and a reference that passes every case."""
    assignment = progress.prepare(catalog.locate(name))
    if assignment.withheld is not None:
        raise GraderError(f"{name} is a student's copy. Name the folder with its assignment.yaml.")
    options.warn([assignment])
    if assignment.reference is None:
        print("Warning: there is no reference to show that the cases can pass.", file=sys.stderr)
    require_full_marks(assignment, options.cores_for_one())
    return assignment


def _zip_path(text: str) -> Path:
    """A slip must not overwrite the assignment or its solution."""
    if not text.lower().endswith(".zip") or Path(text).is_dir():
        raise argparse.ArgumentTypeError(f"{text} is not the name of a .zip file")
    return Path(text)
