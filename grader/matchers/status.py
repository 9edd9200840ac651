"""The exit status must be the expected one."""

from grader.matchers.options import Options
from grader.model.finding import Finding, Reason

ANY_BUT_ZERO = "nonzero"


def match(expected: int | str, got: int | None, options: Options) -> Finding | None:
    if got == expected or (expected == ANY_BUT_ZERO and got):
        return None
    facts = {"status": got, "expected_status": expected}
    return Finding(Reason.WRONG_STATUS, facts, behaviour=str(got))
