"""The program must leave files that hold the expected texts."""

from collections.abc import Mapping

from grader.matchers import text
from grader.matchers.options import Options
from grader.model.finding import Finding, Reason


def match(expected: Mapping[str, str], got: Mapping[str, str], options: Options) -> Finding | None:
    for name, content in expected.items():
        if name not in got:
            return Finding(Reason.FILE_NOT_WRITTEN, {"file": name}, behaviour=name)
        # Python's csv module ends its lines with CR LF, and print does not.
        texts = (t if options.exact else t.replace("\r\n", "\n") for t in (content, got[name]))
        if finding := text.match(next(texts), next(texts), options):
            return finding.having(file=name)
    return None
