"""What the rules share: a finding with the places at fault, and what reaches what."""

from collections.abc import Iterable, Mapping, Set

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


def reached(starts: Iterable[str], graph: Mapping[str, Set[str]]) -> set[str]:
    found: set[str] = set()
    pending = list(starts)
    while pending:
        fresh = set(graph.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return found
