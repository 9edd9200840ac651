"""Make the zip to upload to Gradescope as an autograder."""

from collections.abc import Sequence

from grader.commands import options, shipping
from grader.model.text import count, printable
from grader.packaging import bundle, needs
from grader.policy import policy_file
from grader.reports import mark_words
from grader.storage.zipping import write_zip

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
    options.add_policy(parser)
    given = parser.parse_args(arguments)
    policy = policy_file.read(given.policy) if given.policy else None
    assignment = shipping.checked_assignment(given.assignment)
    packages = needs.system_packages(assignment, given.apt)
    write_zip(given.out, bundle.files(assignment, packages, policy))
    worth = f"{count(len(assignment.cases), 'case')}, {assignment.max_score:g} points"
    print(printable(f"Wrote {given.out}: {assignment.title}, {worth}."))
    for case in assignment.manual:
        points = count(case.points, "point")
        print(printable(f'"{case.name}" ({points}) is left out. Add it as a question to grade.'))
    if policy and policy.due:
        print(f"Work is due {mark_words.moment(policy.due)}. Let Gradescope accept late work.")
    print("Upload it to Gradescope. It holds the answers, so keep it from students.")
    if (seconds := bundle.longest_run(assignment)) >= _GRADESCOPE_TIMEOUT_SECONDS:
        print(f"Set Gradescope's timeout above {seconds} seconds, or lower deadline_seconds.")
    return 0
