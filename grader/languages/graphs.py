"""Who uses whom, as an `Outline` has it: for each name, the names that it mentions."""

from collections.abc import Iterable, Mapping, Set

Graph = Mapping[str, Set[str]]


def reached(starts: Iterable[str], graph: Graph) -> set[str]:
    found: set[str] = set()
    pending = list(starts)
    while pending:
        fresh = set(graph.get(pending.pop(), ())) - found
        found |= fresh
        pending += fresh
    return found


def users_of(graph: Graph) -> Graph:
    """The other way round. No name counts as a user of itself."""
    users: dict[str, set[str]] = {}
    for user, names in graph.items():
        for name in names - {user}:
            users.setdefault(name, set()).add(user)
    return users
