"""Some texts must not have been printed."""

import re
from collections.abc import Sequence

from grader.matchers.options import Options
from grader.model.finding import Finding, Reason

# Shorter words turn up by chance, as in "a, b, c".
_LEAST_SPELT = 4


def match(expected: str | Sequence[str], got: str, options: Options) -> Finding | None:
    for text in [expected] if isinstance(expected, str) else expected:
        ways = [re.escape(text)]
        if text.isalpha() and len(text) >= _LEAST_SPELT:
            # A word is also given away by a list of its letters.
            ways.append(r"\b" + r"[^\w\n]{1,4}".join(text) + r"\b")
        if found := re.search("|".join(ways), got, re.IGNORECASE):
            line = got[got.rfind("\n", 0, found.start()) + 1 :].partition("\n")[0]
            return Finding(Reason.FORBIDDEN_TEXT, {"text": text, "in_line": line}, (), text)
    return None
