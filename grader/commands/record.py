"""Play an assignment's reference in the terminal, and add the dialogue to it as a case."""

import itertools
import math
import re
import sys
from collections.abc import Sequence

from grader.assignment import catalog
from grader.authoring import recording
from grader.commands import options
from grader.commands.table import COULD_NOT_GRADE
from grader.model.errors import GraderError
from grader.model.text import printable

_EPILOG = """examples:
  record guess-assignment --name "Found at the third try" --points 2
  record my_game --files "{secret.txt: apple}"

Ctrl-D ends the dialogue early and saves it. Ctrl-C saves nothing."""
# What a terminal would act on, or would cut short.
_UNTYPABLE = re.compile(r"[\x00-\x08\x0a-\x1f\x7f\ud800-\udfff]|.{1001}")


def run(arguments: Sequence[str]) -> int:
    parser = options.parser("record", __doc__, _EPILOG)
    add = parser.add_argument
    add("assignment", metavar="ASSIGNMENT", help="a folder that new made, or a built-in name")
    add("--name", help="of the case (default: Dialogue 1, 2, ...)")
    add("--points", type=float, default=1, help="default: %(default)s")
    add("--files", metavar="YAML", help="the case's own files, as its files key takes them")
    if not arguments:
        parser.exit(COULD_NOT_GRADE, parser.format_help())
    given = parser.parse_args(arguments)
    if not (math.isfinite(given.points) and given.points >= 0):
        parser.error("--points must be 0 or more")
    path = catalog.locate(given.assignment)
    if path.suffix not in (".yaml", ".yml", ".json"):
        advice = f"To start an assignment from it, use: new {given.assignment}"
        raise GraderError(f"{given.assignment} is not an assignment. {advice}")
    assignment = catalog.load(path)
    if assignment.reference is None or path.suffix == ".json":
        raise GraderError(
            f"{given.assignment} has no reference in YAML, so there is nothing to play."
        )
    taken = {name for case in assignment.cases for name in (case.name, *case.groups)}
    names = (f"Dialogue {number}" for number in itertools.count(1))
    name = given.name or next(name for name in names if name not in taken)
    draft = recording.Draft(path, name, given.points, given.files)
    blank = draft.blank()
    print("Recording. Ctrl-D ends the dialogue early, and Ctrl-C saves nothing.\n", flush=True)
    check = recording.record(draft, blank, assignment.reference, _play)
    # Shown first, so that it is not lost if the file cannot be written.
    print("", *map(printable, draft.lines(check)), "", sep="\n", flush=True)
    draft.save(check)
    raised = (
        " Its total was raised to match." if assignment.total is not None and given.points else ""
    )
    print(printable(f"Added to {path}.{raised}"))
    if recording.uses_chance(assignment.reference) and not given.files:
        print(
            "The reference seems to use chance. A correct program that uses random in another "
            "way would fail this case: fix what is chosen through a file, with --files."
        )
    return 0


def _play(output: str, waiting: bool) -> str | None:
    finished, newline, prompt = output.rpartition("\n")
    print(finished, end=newline, flush=True)
    while waiting:
        try:
            line = input(prompt)
        except EOFError:
            print()
            return None
        if not sys.stdin.isatty():
            line = line.removesuffix("\r")
            print(printable(line))
        if not _UNTYPABLE.search(line):
            return line
        print("That line has a control key in it, or over 1,000 characters. Type it again.")
    print(prompt, end="\n" if prompt else "")
    return None
