"""Inputs that are declared in YAML and drawn from a seed."""

import itertools
import math
import random
from collections.abc import Callable
from typing import Any

from grader.assignment import patterns
from grader.assignment.data_files import read_words
from grader.assignment.document import YamlNode

MOST_CALLS = 200_000
_MOST_PATTERN_LETTERS = 10
_MOST_VALUES = 5_000_000
_PATTERNS_OF_LENGTH = (1, 1, 2, 5, 15, 52, 203, 877, 4140, 21147, 115975)
_RANDOM = ("word", "text", "integer", "one_of", "value")


def argument_rows(generate: YamlNode) -> list[list[Any]]:
    """Each draw of the random arguments, with each value of the exhaustive ones."""
    specs = [generate.at("args").at(name) for name in generate.value["args"]]
    kinds = [spec.one_key_of(*_RANDOM, "every", "pattern") for spec in specs]
    by_kind = list(zip(specs, kinds, strict=True))
    for spec, kind in by_kind:
        idle = ["per_line", *(["count"] if kind not in _RANDOM else [])]
        idle += ["split"] if kind == "integer" or spec.has("count") else []
        for key in filter(spec.has, idle):
            spec.at(key).warn(f"{key} has no effect on this argument.")
    chance = random.Random(generate.get("seed", 0))
    draws = {i: _drawer(spec, chance) for i, (spec, kind) in enumerate(by_kind) if kind in _RANDOM}
    shaped = [spec.at("pattern") for spec, kind in by_kind if kind == "pattern"]
    every = [spec.value["every"] for spec, kind in by_kind if kind == "every"]
    times = generate.get("count", 1 if shaped or every else 100)
    lengths = [spec.value["length"] for spec in shaped]
    if sum(lengths) > _MOST_PATTERN_LETTERS:
        generate.complain(f"Patterns can have {_MOST_PATTERN_LETTERS} letters in all, and no more.")
        return []
    calls = times * _PATTERNS_OF_LENGTH[sum(lengths)]
    calls *= math.prod(len(each["letters"]) ** each["length"] for each in every)
    if calls > MOST_CALLS or calls * sum(map(_size, specs)) > _MOST_VALUES:
        generate.complain(f"This makes too much: the limit is {MOST_CALLS:,} calls. Lower a count.")
    else:
        generate.has_room_for(calls * sum(map(_characters, specs)))
    word_lists = [read_words(spec.at("words")) for spec in shaped]
    if not generate.sound:
        return []
    texts = [list(map("".join, itertools.product(e["letters"], repeat=e["length"]))) for e in every]
    fixed = itertools.product(patterns.every_pattern(lengths, word_lists), *texts)
    order = [i for wanted in ("pattern", "every") for i, kind in enumerate(kinds) if kind == wanted]
    exhaustive = [dict(zip(order, [*words, *rest], strict=True)) for words, *rest in fixed]
    drawn = [{index: draw() for index, draw in draws.items()} for _ in range(times)]
    splits = [spec.get("split", False) for spec in specs]
    rows = [
        [_split(row[i]) if split else row[i] for i, split in enumerate(splits)]
        for row in (some | others for some in drawn for others in exhaustive)
    ]
    return rows if shaped else sorted(rows, key=_complexity)


def stdin_text(parts: YamlNode, seed: int) -> str:
    """Texts stand as they are. Each draw ends its last line."""
    chance = random.Random(seed)
    pieces = []
    for part in parts.items():
        if isinstance(part.value, str):
            pieces.append(part.value)
        elif _size(part) > _MOST_VALUES:
            part.complain("This makes too much input. Lower the count.")
        elif part.has_room_for(_characters(part)) and part.one_key_of(*_RANDOM):
            if part.has("split"):
                part.at("split").warn("split has no effect in stdin.")
            draw = _drawer(part, chance)
            value = draw() if part.sound else []
            items = list(map(str, value if isinstance(value, list) else [value]))
            width = part.get("per_line", 1)
            pieces += [" ".join(items[i : i + width]) + "\n" for i in range(0, len(items), width)]
    return "".join(pieces)


def _drawer(spec: YamlNode, chance: random.Random) -> Callable[[], Any]:
    words = read_words(spec.at("word"))
    low, high = spec.get("integer", (0, 0))
    if low > high:
        spec.complain(f"Give the smaller bound first: [{high}, {low}].")

    def one() -> Any:
        if text := spec.get("text", None):
            return "".join(chance.choices(text["letters"], k=text["length"]))
        if spec.has("integer"):
            return chance.randint(low, high)
        return chance.choice(words or spec.get("one_of", [spec.at("value").value]))

    def many() -> list[Any]:
        count = spec.value["count"]
        return chance.sample(words, count) if count <= len(words) else [one() for _ in range(count)]

    return many if spec.has("count") else one


def _size(spec: YamlNode) -> int:
    return int(spec.get("count", 1) * max(1, spec.get("text", {}).get("length", 1)))


def _characters(spec: YamlNode) -> int:
    """About the most that one draw can give."""
    options = [*spec.get("one_of", ()), spec.at("value").value, *read_words(spec.at("word"))]
    longest = max(len(str(option)) for option in options)
    return int(_size(spec) * (1 if spec.has("text") else longest))


def _split(value: Any) -> Any:
    return list(value) if isinstance(value, str) else value


def _complexity(row: list[Any]) -> tuple[int, int]:
    """Short inputs are simplest, and then those in which the fewest characters repeat."""
    text = repr(row)
    return len(text), -len(set(text))
