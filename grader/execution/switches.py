"""Which layers of confinement are to be tried."""

import os
import sys

from grader.model.errors import GraderError

LAYERS = ("namespaces", "user", "landlock", "seccomp")


def switched_off() -> list[str]:
    """The layers that GRADER_WITHOUT names. `warden` gives the path that Windows takes."""
    names = os.environ.get("GRADER_WITHOUT", "").replace(",", " ").split()
    if unknown := set(names) - {*LAYERS, "warden"}:
        known = ", ".join([*LAYERS, "warden"])
        raise GraderError(f"GRADER_WITHOUT names {min(unknown)}, but can name only {known}.")
    return names


def has_warden() -> bool:
    return sys.platform == "linux" and "warden" not in switched_off()
