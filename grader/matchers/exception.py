"""A call must raise the expected exception, or a subclass of it."""

from collections.abc import Mapping

from grader.matchers import lines
from grader.matchers.options import Options
from grader.model.finding import Finding, Reason
from grader.model.observation import Observation

EXCUSES_ENDING = True


def match(expected: Mapping[str, str], seen: Observation, options: Options) -> Finding | None:
    facts = {"expected_kind": expected["type"]}
    if seen.exception is None:
        returned = {"value": seen.result[0]} if seen.result else {}
        return seen.ending or Finding(Reason.NO_EXCEPTION, {**facts, **returned})
    if expected["type"].rpartition(".")[2] not in seen.exception["bases"]:
        assert seen.ending
        if "kind" not in seen.ending.facts:
            return seen.ending
        return seen.ending.having(**facts)._replace(reason=Reason.WRONG_EXCEPTION)
    message = seen.exception["message"]
    if "message" in expected and not lines.occurrences(expected["message"], message, options):
        texts = {"expected": expected["message"], "got": message}
        return Finding(Reason.WRONG_MESSAGE, {**facts, **texts}, behaviour=message)
    return None
