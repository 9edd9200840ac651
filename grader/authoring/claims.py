"""What `verify` claims of an assignment, and the faults that it finds."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.model.finding import Finding


class Fault(NamedTuple):
    text: str
    finding: Finding | None = None


class Claim(NamedTuple):
    """It holds if it has no faults. It is not `tested` if there was nothing to test it on."""

    text: str
    detail: str
    faults: Sequence[Fault]
    tested: bool = True
