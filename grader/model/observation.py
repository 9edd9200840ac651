"""What a program did, as plain data. Each field is a channel that a case can look at."""

from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

from grader.model.finding import Finding


class Observation(NamedTuple):
    stdout: str = ""
    stderr: str = ""
    # The exit status, or None if it has not ended.
    status: int | None = None
    # Those of its folder's files that were asked for and are there.
    files: Mapping[str, str] = {}
    # Of a call that returned: the value, and then any arguments as the call left them.
    result: Sequence[Any] | None = None
    # Of a call that did not: the `kind`, its `bases` and the `message`.
    exception: Mapping[str, Any] | None = None
    # A crash or a limit. It fails the case, unless it is an exception that the case demands.
    ending: Finding | None = None
