"""Stop a command because of what the author's own solution did."""

from grader.model.errors import GraderError
from grader.model.grade import Finding
from grader.model.text import printable, shorten

_MOST_LINE = 300


def refusal(sentence: str, finding: Finding) -> GraderError:
    evidence = (
        f"  {line.label:>10}  {shorten(printable(line.text), _MOST_LINE)}"
        for line in finding.evidence
    )
    return GraderError("\n".join([sentence, finding.summary, *evidence]))
