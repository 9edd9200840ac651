"""What verify found, as lines of text."""

from collections.abc import Iterator, Sequence

from grader.authoring.claims import Claim, Fault
from grader.authoring.mutation import Mutation
from grader.authoring.yaml_text import quote
from grader.model.source import Source
from grader.model.text import count, printable, shorten
from grader.reports import evidence, view
from grader.reports.terminal import Paint

_INDENT = " " * 8
_MOST_EVIDENCE = 20
_MOST_LINE = 300
_DIFF_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def claims(found: Sequence[Claim], paint: Paint) -> Iterator[str]:
    for claim in found:
        yield _heading(claim, paint)
        for fault in claim.faults:
            yield from (_INDENT + shorten(printable(line), _MOST_LINE) for line in _fault(fault))


def mutation(found: Mutation, reference: Source, file: str | None, paint: Paint) -> Iterator[str]:
    """`file` is where equivalents are recorded."""
    detail = (
        f"{count(found.built, 'mutant')}: {found.caught} caught, {found.equivalent} equivalent, "
        f"{len(found.survivors)} survived"
    ) + (f"; {found.unbuilt} more did not build" if found.unbuilt else "")
    faults = [] if found.sound else [Fault("")]
    yield _heading(Claim("Every mutant is caught", detail, faults), paint)
    if not found.built:
        yield f"{_INDENT}No mutant could be made that builds, so this proves nothing."
    for sentence in found.stale:
        yield f"{_INDENT}Take out the equivalent {printable(sentence)}"
    for mutant in found.survivors:
        yield ""
        yield _INDENT + paint(f"- mutant: {quote(mutant.name)}", "bold")
        for line in mutant.diff(reference):
            yield f"{_INDENT}  {paint(printable(line.expandtabs(4)), _DIFF_STYLES.get(line[0]))}"
    if found.survivors:
        where = printable(file) if file else "a file named by the key equivalents"
        yield ""
        yield f"{_INDENT}Add a case that each survivor fails. If one is as right as the reference,"
        yield f'{_INDENT}copy its "- mutant:" line, with a reason, to {where}.'


def _heading(claim: Claim, paint: Paint) -> str:
    verdict, style = ("ok", "green") if claim.tested else ("-", "dim")
    verdict, style = ("FAULT", "red") if claim.faults else (verdict, style)
    detail = f" ({claim.detail})" if claim.detail else ""
    return f"  {paint(verdict.ljust(5), style)} {claim.text}{detail}"


def _fault(fault: Fault) -> Iterator[str]:
    yield fault.text
    if fault.finding:
        yield f"  {view.summary(fault.finding)}"
        for line in evidence.lines(fault.finding)[-_MOST_EVIDENCE:]:
            yield f"  {line.label:>12}  {line.text}"
