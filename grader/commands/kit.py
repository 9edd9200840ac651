"""Make the zip with which students run the visible cases on their own machines."""

from collections.abc import Sequence

from grader.commands import options, shipping
from grader.model.assignment import VISIBLE
from grader.model.text import count, printable
from grader.packaging import kit
from grader.storage.zipping import write_zip


def run(arguments: Sequence[str]) -> int:
    given = shipping.parser("kit", __doc__).parse_args(arguments)
    assignment = shipping.checked_assignment(given.assignment)
    write_zip(given.out, kit.files(assignment, options.cores_for_one()))
    visible = sum(case.visibility == VISIBLE for case in assignment.cases)
    held = f"{count(visible, 'visible case')} of {len(assignment.cases)}"
    print(printable(f"Wrote {given.out}: {assignment.title}, with {held}."))
    print("Give it to students. It holds no solution and no hidden case.")
    if names := kit.unchecked(assignment):
        print(printable(f'It cannot check {count(len(names), "case")}, such as "{names[0]}".'))
        print("A script, a checker or a suite reaches a kit only if share names its file.")
    return 0
