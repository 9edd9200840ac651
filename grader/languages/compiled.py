"""What the compiled languages share: the size of a build, and how a call gets its orders."""

from grader.execution.records import MB, NEXT_CALL
from grader.languages.program import Launch

MOST_BUILT_BYTES = 24 * MB
# The folder of the grader's own files in a build. In Java it is their package too.
OURS = "_grader"
CALLS_FILE = "_calls.txt"


def divider_variable(launch: Launch) -> dict[str, str]:
    """If it is set, what a function prints is kept, after the variable's text."""
    if launch.interactive:
        return {"GRADER_DIVIDER": ""}
    return {"GRADER_DIVIDER": NEXT_CALL} if launch.call and launch.call.prints else {}
