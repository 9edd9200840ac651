"""The files of a Gradescope autograder."""

import math
from collections.abc import Sequence

from grader.model.assignment import Assignment
from grader.packaging import contents, needs
from grader.policy import lateness
from grader.reports import gradescope

# The engine keeps to the assignment's deadline. Only one that is stuck needs this much more.
_GRACE_SECONDS = 60
_NEVER_FINISHED = (
    "The grader did not start, or was killed before it had written results. "
    "Its messages are in the autograder's output."
)


def longest_run(assignment: Assignment) -> int:
    """The seconds after which `run_autograder` gives up."""
    return math.ceil(assignment.deadline_seconds) + _GRACE_SECONDS


def files(
    assignment: Assignment, system_packages: Sequence[str], policy: lateness.Policy | None = None
) -> dict[str, bytes]:
    assignment = assignment._replace(language=needs.with_pinned_packages(assignment.language))
    run_values = {
        "SECONDS": str(longest_run(assignment)),
        "NOT_GRADED": gradescope.render_failure(_NEVER_FINISHED).decode().strip(),
    }
    requirements = "".join(f"{line}\n" for line in needs.python_requirements(assignment))
    setup_values = {
        "PACKAGES": " ".join(system_packages),
        "PYTHON": needs.other_python(assignment.language),
        "INSTALLER": needs.PYTHON_INSTALLER,
    }
    return {
        "setup.sh": contents.template("setup.sh", setup_values),
        "run_autograder": contents.template("run_autograder", run_values),
        "requirements.txt": requirements.encode(),
        **contents.engine(without=["commands", "packaging/templates", "reports/templates"]),
        **contents.frozen(assignment),
        **contents.notices(assignment),
        **({lateness.FROZEN_FILE: lateness.freeze(policy)} if policy else {}),
    }
