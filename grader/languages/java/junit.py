"""Where JUnit is: the jar of its console launcher, and those that this one needs."""

import glob
import os
import sys

from grader.model.errors import ToolMissingError

_VARIABLE = "JUNIT_JAR"
_PACKAGED = "/usr/share/java"
# Debian has the console launcher's jar whole, and Ubuntu 22.04 only in pieces.
_WHOLE = "junit-platform-console-standalone.jar"
_PIECES = (
    "junit-platform-console junit-platform-commons junit-platform-engine junit-platform-launcher "
    "junit-jupiter-api junit-jupiter-engine junit-jupiter-params junit-vintage-engine junit4 "
    "hamcrest hamcrest-core opentest4j apiguardian-api univocity-parsers".split()
)


def own_jar() -> list[str]:
    """The one that the user has named, if any."""
    named = os.environ.get(_VARIABLE, "")
    return [os.path.abspath(named)] if os.path.isfile(named) else []


def class_path() -> list[str]:
    if found := own_jar() or glob.glob(f"{_PACKAGED}/{_WHOLE}"):
        return found
    found = [path for name in _PIECES for path in glob.glob(f"{_PACKAGED}/{name}.jar")]
    if found and _PIECES[0] in found[0]:
        return found
    download = f"Download {_WHOLE} from junit.org, and set {_VARIABLE} to its path."
    install = "Install it with: sudo apt-get install junit5"
    raise ToolMissingError(
        f"JUnit was not found. {install if sys.platform == 'linux' else download}"
    )
