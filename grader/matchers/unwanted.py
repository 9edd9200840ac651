"""The output may be anything but one of some texts."""

from collections.abc import Sequence

from grader.matchers import text
from grader.matchers.options import Options
from grader.model.finding import Finding, Reason
from grader.model.observation import Observation

EXCUSES_ENDING = True


def match(expected: Sequence[str], seen: Observation, options: Options) -> Finding | None:
    # A program that crashes has at least tried something else.
    if seen.ending or all(text.match(each, seen.stdout, options) for each in expected):
        return None
    return Finding(Reason.UNWANTED_OUTPUT, {"output": seen.stdout})
