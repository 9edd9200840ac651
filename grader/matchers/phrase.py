"""Each of some phrases must stand somewhere in a text, and not inside a longer word or number."""

from collections.abc import Sequence

from grader.matchers import lines
from grader.matchers.options import Options
from grader.model.finding import Finding, Reason


def match(expected: str | Sequence[str], got: str, options: Options) -> Finding | None:
    for phrase in [expected] if isinstance(expected, str) else expected:
        texts = [got] if "\n" in phrase.strip() else got.split("\n")
        if not any(lines.occurrences(phrase, text, options) for text in dict.fromkeys(texts)):
            return Finding(Reason.MISSING_PHRASE, {"phrase": phrase, "output": got}, (), phrase)
    return None
