"""Start an assignment folder from a solution file."""

from collections.abc import Sequence
from pathlib import Path

from grader.assignment import catalog
from grader.authoring import scaffold
from grader.commands import options
from grader.commands.table import COULD_NOT_GRADE
from grader.model.text import count, printable, shell_path

_EPILOG = """examples:
  new guess.py
  new primes.cpp --out ~/course/primes
  new Bank.java
  new sum.rs --build "rustc {file} -o sum" --run ./sum

docs/tutorial.md goes from here to a Gradescope zip."""


def run(arguments: Sequence[str]) -> int:
    parser = options.parser("new", __doc__, _EPILOG)
    add = parser.add_argument
    add("solution", type=Path, metavar="SOLUTION", help="your solution: .py, .c, .cpp or .java")
    add("--out", type=Path, metavar="DIR", help="a new or empty folder (default: NAME-assignment)")
    add("--build", metavar="COMMAND", help="for another language; {file} is the student's file")
    add("--run", metavar="COMMAND", help="for another language: what starts the program")
    if not arguments:
        parser.exit(COULD_NOT_GRADE, parser.format_help())
    given = parser.parse_args(arguments)
    folder = given.out or Path(f"{given.solution.stem}-assignment")
    cases = scaffold.create(given.solution, folder, given.build, given.run)
    found = f"It has {count(len(cases), 'starter case')}, to be replaced with your own."
    if not cases:
        found = "It checks only that a program builds: no plain input gave an answer to test."
    program, where = options.program_name(), _argument(folder)
    lines = [
        f"Made {folder}. {found}",
        f"  Write cases in     {folder / 'assignment.yaml'}",
        f"  or play one with   {program} record {where}",
        f"  Test the cases     {program} verify {where} --mutate",
        f"  Grade with them    {program} SUBMISSION -a {where}",
    ]
    print(*map(printable, lines), sep="\n")
    return 0


def _argument(folder: Path) -> str:
    """A bare name would mean a built-in assignment, if there is one of that name."""
    return shell_path(f"./{folder}" if str(folder) in catalog.built_in() else str(folder))
