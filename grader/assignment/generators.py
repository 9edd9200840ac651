"""Inputs that are declared in YAML and drawn from a seed."""

import itertools
import math
import operator
import random
from typing import Any

from grader.assignment import draws, patterns
from grader.assignment.data_files import read_words
from grader.assignment.document import YamlNode
from grader.model.checks import Part

MOST_CALLS = 200_000
_MOST_PATTERN_LETTERS = 10
_MOST_VALUES = 5_000_000
_PATTERNS_OF_LENGTH = (1, 1, 2, 5, 15, 52, 203, 877, 4140, 21147, 115975)
_CALLS = 100


def argument_rows(generate: YamlNode) -> list[list[Any]]:
    """Each draw of the random arguments, with each value of the exhaustive ones."""
    specs = [generate.at("args").at(name) for name in generate.value["args"]]
    kinds = [spec.one_key_of(*draws.RANDOM, "every", "pattern") for spec in specs]
    by_kind = list(zip(specs, kinds, strict=True))
    for spec, kind in by_kind:
        idle = ["per_line", *(["count"] if kind not in draws.RANDOM else [])]
        idle += ["split"] if kind == "integer" or spec.has("count") else []
        for key in filter(spec.has, idle):
            spec.at(key).warn(f"{key} has no effect on this argument.")
    chance = random.Random(generate.get("seed", 0))
    shaped = [spec.at("pattern") for spec, kind in by_kind if kind == "pattern"]
    every = [spec.value["every"] for spec, kind in by_kind if kind == "every"]
    times = generate.get("count", 1 if shaped or every else _CALLS)
    lengths = [spec.value["length"] for spec in shaped]
    if sum(lengths) > _MOST_PATTERN_LETTERS:
        generate.complain(f"Patterns can have {_MOST_PATTERN_LETTERS} letters in all, and no more.")
        return []
    calls = times * _PATTERNS_OF_LENGTH[sum(lengths)]
    calls *= math.prod(len(each["letters"]) ** each["length"] for each in every)
    if calls > MOST_CALLS or calls * sum(map(draws.size, specs)) > _MOST_VALUES:
        generate.complain(f"This makes too much: the limit is {MOST_CALLS:,} calls. Lower a count.")
    else:
        generate.has_room_for(calls * sum(map(draws.characters, specs)))
    word_lists = [read_words(spec.at("words")) for spec in shaped]
    drawers = {
        index: draws.drawer(spec, chance, times)
        for index, (spec, kind) in enumerate(by_kind)
        if kind in draws.RANDOM and generate.sound
    }
    if not generate.sound:
        return []
    texts = [list(map("".join, itertools.product(e["letters"], repeat=e["length"]))) for e in every]
    fixed = itertools.product(patterns.every_pattern(lengths, word_lists), *texts)
    order = [i for wanted in ("pattern", "every") for i, kind in enumerate(kinds) if kind == wanted]
    exhaustive = [(*words, *rest) for words, *rest in fixed]
    drawn = [{index: draw() for index, draw in drawers.items()} for _ in range(times)]
    columns: list[list[Any]] = []
    for index, spec in enumerate(specs):
        if index in order:
            column = list(map(operator.itemgetter(order.index(index)), exhaustive)) * times
        else:
            column = [some[index] for some in drawn for _ in exhaustive]
        columns.append(list(map(_split, column)) if spec.get("split", False) else column)
    rows = list(map(list, zip(*columns, strict=True))) if specs else [[] for _ in drawn]
    return rows if shaped else sorted(rows, key=_complexity)


def drawn_stdin(parts: YamlNode, seed: int) -> list[Part]:
    chance = random.Random(seed)
    found = []
    for part in parts.items():
        if isinstance(part.value, str):
            found.append(Part(part.value, 0, {}))
        elif draws.size(part) > _MOST_VALUES:
            part.complain("This makes too much input. Lower the count.")
        elif part.has_room_for(draws.characters(part)) and part.one_key_of(*draws.RANDOM):
            if part.has("split"):
                part.at("split").warn("split has no effect in stdin.")
            draw = draws.drawer(part, chance)
            found.append(
                Part(draw() if part.sound else [], part.get("per_line", 1), draws.bounds(part))
            )
    return found


def rows_from_function(generate: YamlNode) -> list[list[Any]]:
    """The author's function gives all the arguments of one call."""
    node = generate.at("args")
    made = draws.from_function(node, generate.get("seed", 0), generate.get("count", _CALLS))
    rows: list[Any] = [each.get("$tuple") if isinstance(each, dict) else each for each in made]
    if not all(isinstance(row, list) and len(row) == len(rows[0]) for row in rows):
        node.complain(
            "This function must return a tuple of arguments, of the same length each time."
        )
    return sorted(rows, key=_complexity) if node.sound else []


def _split(value: Any) -> Any:
    return list(value) if isinstance(value, str) else value


def _complexity(row: list[Any]) -> tuple[int, int]:
    """Short inputs are simplest, and then those in which the fewest characters repeat."""
    text = repr(row)
    return len(text), -len(set(text))
