"""The commands, and which of them this copy of the grader has."""

import os

COULD_NOT_GRADE = 2
# Each module has `run(arguments) -> int`, and is imported only when it is asked for.
COMMANDS = {
    "class": "classroom",
    "bundle": "bundle",
    "kit": "kit",
    "verify": "verify",
    "new": "new",
    "record": "record",
    "doctor": "doctor",
}


def is_kit() -> bool:
    """A student's kit holds only what it takes to grade."""
    return not os.path.isdir(os.path.join(os.path.dirname(__file__), "..", "packaging"))
