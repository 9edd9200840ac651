"""More calls of a function, made from a case's examples and answered by the reference.

A handout's conditions are written nowhere, so these keep whatever holds in every example: a list
that is always sorted stays sorted, and a number that is never above its length stays below it.
"""

import json
import random
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from grader.grading.diagnosis.reruns import Reruns
from grader.model.assignment import Trial
from grader.model.checks import Call
from grader.model.values import ANY, OPAQUE, dumps, parts
from grader.stimuli import calling

Row = list[Any]
_COUNT, _TRIES = 60, 400
# A function with this many inputs has been tried well enough.
_ENOUGH = 100


def for_function(trials: Sequence[Trial], reruns: Reruns) -> Trial | None:
    """`trials` all call one function."""
    checks = [trial.check for trial in trials if isinstance(trial.check, Call)]
    first, reference = checks[0], reruns.assignment.reference
    lines = [line for check in checks for line in check.inputs.split("\n", _ENOUGH)]
    is_plain = not any(
        c.prints or c.checker or c.each_of or c.stdin or c.demands or ANY in c.answers
        for c in checks
    )
    if not (reference and is_plain and len(lines) < _ENOUGH and all(x[0] == "[" for x in lines)):
        return None
    made = [x for x in _made([json.loads(line) for line in lines]) if x not in lines][:_COUNT]
    context = reruns.context(reruns.program(reference), trials[0])
    calls = calling.observe_some(first._replace(sanitize=False), made, context) if made else None
    answered = zip(made, calls.lines if isinstance(calls, calling.Calls) else (), strict=False)
    pairs = [
        (line, answer) for line, answer in answered if answer[0] == "[" and OPAQUE not in answer
    ]
    if not pairs:
        return None
    inputs, answers = ("\n".join(column) for column in zip(*pairs, strict=True))
    return trials[0]._replace(check=first._replace(inputs=inputs, answers=answers, sanitize=False))


def _made(rows: list[Row]) -> list[str]:
    chance, width = random.Random(0), len(rows[0])
    rows = [row for row in rows if len(row) == width]
    conditions = [holds for holds in _conditions(width) if all(_is_true(holds, r) for r in rows)]
    found = []
    for _ in range(_TRIES if width else 0):
        row = list(chance.choice(rows))
        for _ in range(chance.randint(1, 3)):
            at = chance.randrange(width)
            row[at] = _changed(row, at, rows, chance)
        found += [dumps(row)] if all(_is_true(holds, row) for holds in conditions) else []
    return list(dict.fromkeys(found))


def _changed(row: Row, at: int, rows: Sequence[Row], chance: random.Random) -> Any:
    column, value = [each[at] for each in rows], row[at]
    items = _items(value)
    if items is not None and len({len(_items(each) or ()) for each in column}) > 1:
        pool = [item for each in column for item in _items(each) or ()]
        kept = [item for item in items if chance.random() < 0.6]
        if pool and chance.random() < 0.5:
            kept.insert(chance.randint(0, len(kept)), chance.choice(pool))
        return {"$tuple": kept} if isinstance(value, dict) else kept
    if type(value) is int:
        numbers = [each for each in column if type(each) is int]
        near = [each + step for each in parts(row) if type(each) is int for step in (-1, 0, 0, 1)]
        return max(min(numbers), min(max(numbers), chance.choice(near)))
    # A text that stands in another argument gives way to one that stands where it does.
    for other in row if isinstance(value, str) else ():
        records = [each for item in _items(other) or () if (each := _items(item))]
        for field in (record.index(value) for record in records if value in record):
            return chance.choice([record[field] for record in records if field < len(record)])
    return chance.choice(column)


def _conditions(width: int) -> Iterator[Callable[[Row], object]]:
    def on(at: int, test: Callable[[list[Any]], object]) -> Callable[[Row], object]:
        return lambda row: test(
            [each.get("$tuple") if isinstance(each, dict) else each for each in _list(row[at])]
        )

    def between(one: int, other: int) -> Iterator[Callable[[Row], object]]:
        yield lambda row: row[one] <= len(_list(row[other]))
        yield lambda row: row[one] < len(_list(row[other]))
        yield lambda row: row[one] == len(_list(row[other]))
        yield lambda row: row[one] <= row[other]
        yield lambda row: row[one] in list(parts(row[other]))
        yield lambda row: len(_list(row[one])) == len(_list(row[other]))

    def by_field(at: int, field: int) -> Callable[[Row], object]:
        return on(at, lambda items: len({dumps(each[field]) for each in items}) == len(items))

    for at in range(width):
        yield on(at, bool)
        yield on(at, lambda items: items == sorted(items))
        yield on(at, lambda items: items == sorted(items, reverse=True))
        yield on(at, lambda items: len(set(map(dumps, items))) == len(items))
        yield from (by_field(at, field) for field in range(3))
        for other in (each for each in range(width) if each != at):
            yield from between(at, other)


def _is_true(condition: Callable[[Row], object], row: Row) -> bool:
    try:
        return bool(condition(row))
    except (TypeError, IndexError):
        return False


def _items(value: Any) -> list[Any] | None:
    items = value.get("$tuple") if isinstance(value, dict) else value
    return items if isinstance(items, list) else None


def _list(value: Any) -> list[Any]:
    if (items := _items(value)) is None:
        raise TypeError
    return items
