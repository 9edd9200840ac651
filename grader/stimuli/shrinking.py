"""Make a failing drawn input small, within the bounds that it was drawn from."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from grader.model.values import dumps

T = TypeVar("T")
Bounds = Mapping[str, Any]

_MOST_ROUNDS = 40
_MOST_CANDIDATES = 100


def shrink(
    row: list[Any],
    bounds: Sequence[Bounds],
    first_failing: Callable[[list[list[Any]]], tuple[list[Any], T] | None],
) -> T | None:
    """What `first_failing` said of the smallest row that still fails, if any is smaller."""
    found = None
    for _ in range(_MOST_ROUNDS):
        smaller = {dumps(each): each for each in _one_changed(row, bounds)}
        candidates = list(smaller.values())[:_MOST_CANDIDATES]
        if not candidates or not (failing := first_failing(candidates)):
            break
        row, found = failing
    return found


def _one_changed(items: list[Any], bounds: Sequence[Bounds]) -> Iterator[list[Any]]:
    for index, (item, own) in enumerate(zip(items, bounds, strict=True)):
        for other in _smaller(item, own):
            yield [*items[:index], other, *items[index + 1 :]]


def _smaller(value: Any, bounds: Bounds) -> Iterator[Any]:
    if "numbers" in bounds:
        yield from _numbers(value, *bounds["numbers"])
    if "parts" in bounds:
        yield from ({"$tuple": each} for each in _one_changed(value["$tuple"], bounds["parts"]))
    if "least" in bounds:
        cut = len(value) - bounds["least"]
        while cut:
            yield from (
                value[:at] + value[at + cut :] for at in range(0, len(value) - cut + 1, cut)
            )
            cut //= 2
    if bounds.get("each"):
        yield from _one_changed(value, [bounds["each"]] * len(value))


def _numbers(value: float, low: float, high: float) -> Iterator[float]:
    """Those between it and the allowed number that is nearest to 0, the smallest first."""
    goal = type(value)(min(max(0, low), high))
    gap = int(value - goal)
    steps = [int(gap / (1 << power)) for power in range(min(abs(gap).bit_length(), 12))]
    whole = type(value)(int(value))
    for other in (goal, *(whole - step for step in steps), whole, whole - max(-1, min(1, gap))):
        if low <= other <= high and abs(other - goal) < abs(value - goal):
            yield other
