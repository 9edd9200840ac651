"""The program must leave files that hold the expected texts."""

from collections.abc import Mapping

from grader.matchers import text
from grader.matchers.options import Options
from grader.model.finding import Finding, Reason
from grader.model.text import is_binary


def match(
    expected: Mapping[str, object], got: Mapping[str, str], options: Options
) -> Finding | None:
    """A file whose expected content is no text, but `{any: true}`, only has to be there."""
    for name, content in expected.items():
        if name not in got:
            return Finding(Reason.FILE_NOT_WRITTEN, {"file": name}, behaviour=name)
        if isinstance(content, str) and (finding := _differs(content, got[name], options)):
            return finding.having(file=name)
    return None


def _differs(expected: str, got: str, options: Options) -> Finding | None:
    if is_binary(expected) and expected != got:
        ours, theirs = (each.encode(errors="surrogateescape") for each in (expected, got))
        facts = {"expected": f"{len(ours):,} bytes", "got": f"{len(theirs):,} bytes"}
        unequal = (n for n, (a, b) in enumerate(zip(ours, theirs, strict=False)) if a != b)
        note = f"they first differ at byte {next(unequal, min(len(ours), len(theirs))) + 1:,}"
        return Finding(Reason.UNMET_DEMAND, {**facts, "note": note}, behaviour=note)
    # Python's csv module ends its lines with CR LF, and print does not.
    texts = (t if options.exact else t.replace("\r\n", "\n") for t in (expected, got))
    return text.match(next(texts), next(texts), options)
