"""Make the zip to upload to Gradescope as an autograder."""

from collections.abc import Sequence

from grader.commands import shipping
from grader.model.text import count, printable
from grader.packaging import bundle, needs
from grader.packaging.zipping import write_zip

_GRADESCOPE_TIMEOUT_SECONDS = 600


def run(arguments: Sequence[str]) -> int:
    parser = shipping.parser("bundle", __doc__)
    parser.add_argument(
        "--apt",
        action="append",
        default=[],
        metavar="PACKAGE",
        help="an Ubuntu package for setup.sh to install too (may be repeated)",
    )
    given = parser.parse_args(arguments)
    assignment = shipping.checked_assignment(given.assignment)
    write_zip(given.out, bundle.files(assignment, needs.system_packages(assignment, given.apt)))
    worth = f"{count(len(assignment.cases), 'case')}, {assignment.max_score:g} points"
    print(printable(f"Wrote {given.out}: {assignment.title}, {worth}."))
    print("Upload it to Gradescope. It holds the answers, so keep it from students.")
    if (seconds := bundle.longest_run(assignment)) >= _GRADESCOPE_TIMEOUT_SECONDS:
        print(f"Set Gradescope's timeout above {seconds} seconds, or lower deadline_seconds.")
    return 0
