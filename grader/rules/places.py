"""A broken rule's finding, with the places at fault."""

from collections.abc import Iterable

from grader.languages.program import Program
from grader.model.finding import Finding, Reason
from grader.model.outline import Position

_MOST_PLACES = 6


def at(
    reason: Reason, program: Program, faults: Iterable[tuple[Position, str]], **facts: object
) -> Finding | None:
    """None if there are no faults. Each is a position, and the name of what is wrong there."""
    distinct = sorted(set(faults))
    places = [program.source.place(*where, detail=what) for where, what in distinct[:_MOST_PLACES]]
    more = len(distinct) - len(places)
    return Finding(reason, {**facts, "more_places": more}, places) if places else None
