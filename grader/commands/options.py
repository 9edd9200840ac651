"""What the commands' argument parsers share."""

import argparse
import os
import sys
from collections.abc import Sequence
from pathlib import Path

from grader.execution.sandbox import usable_cores
from grader.execution.switches import has_warden
from grader.model.assignment import Assignment
from grader.model.text import shell_path, shell_word
from grader.reports.disclosure import STAGES

# More slots than this cost more to start than they save on one submission.
_MOST_SLOTS = 4
_MANY_CASES = 100


def program_name() -> str:
    """How the user starts the grader."""
    script = sys.argv[0]
    if script.endswith(".py"):
        return f"python {shell_path(script)}"
    return shell_word(os.path.basename(script))


def parser(command: str, description: str, epilog: str | None = None) -> argparse.ArgumentParser:
    return argparse.ArgumentParser(
        prog=f"{program_name()} {command}".strip(),
        description=description,
        epilog=epilog,
        formatter_class=argparse.RawDescriptionHelpFormatter,
        allow_abbrev=False,
    )


def add_show(parser: argparse.ArgumentParser, subject: str, default: str | None) -> None:
    text = f"{subject} shows the cases up to this visibility: {', '.join(STAGES)}"
    parser.add_argument("--show", choices=STAGES, default=default, metavar="STAGE", help=text)


def add_policy(parser: argparse.ArgumentParser) -> None:
    text = "YAML with the due date, the late penalty and other rules of the course"
    parser.add_argument("--policy", type=Path, metavar="FILE", help=text)


def warn(assignments: Sequence[Assignment]) -> None:
    for warning in (warning for each in assignments for warning in each.warnings):
        print(f"Warning: {warning}", file=sys.stderr)


def cores_for_one() -> int:
    return min(usable_cores(), _MOST_SLOTS)


def slots(assignment: Assignment) -> int:
    """Over many cases, a spare slot repays its start by filling the gaps between turns.

    Without a warden, time is by the clock, and programs must not compete for a core.
    """
    has_spare = has_warden() and len(assignment.cases) >= _MANY_CASES
    return cores_for_one() + (1 if has_spare else 0)
