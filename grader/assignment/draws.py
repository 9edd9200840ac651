"""One draw: its bounds as plain data, which the shrinker reads too, and values from them."""

import contextlib
import random
from collections.abc import Callable
from typing import Any

from grader.assignment.code_reader import read_function
from grader.assignment.data_files import read_words
from grader.assignment.document import YamlNode
from grader.execution.host import Host
from grader.model.errors import GraderError

RANDOM = ("word", "text", "integer", "decimal", "one_of", "value", "tuple", "list", "function")
_PLACES = 2


def drawer(spec: YamlNode, chance: random.Random, times: int = 1) -> Callable[[], Any]:
    """`times` is how often it will be asked."""
    shortest, longest = span(spec.at("count"), 1)
    words = read_words(spec.at("word"))
    one = _single(spec, chance, words, times * longest)

    def many() -> list[Any]:
        count = chance.randint(shortest, longest) if shortest < longest else longest
        return chance.sample(words, count) if count <= len(words) else [one() for _ in range(count)]

    return many if spec.has("count") else one


def span(node: YamlNode, default: int) -> tuple[Any, Any]:
    """Of a number, or of [LOW, HIGH]."""
    given = node.value if node.sound else default
    low, high = given if isinstance(given, list) else (given, given)
    if low > high:
        node.complain(f"Give the smaller bound first: [{high}, {low}].")
    return min(low, high), max(low, high)


def bounds(spec: YamlNode) -> dict[str, Any]:
    """What a smaller value must keep to. It is empty where none may be made up."""
    found: dict[str, Any] = {}
    if spec.has("integer") or spec.has("decimal"):
        found = {"numbers": spec.get("integer", spec.get("decimal", None))}
    elif spec.has("text") and isinstance(spec.value["text"]["length"], list):
        found = {"least": spec.value["text"]["length"][0]}
    elif spec.has("tuple"):
        found = {"parts": list(map(bounds, spec.at("tuple").items()))}
    elif spec.has("list"):
        found = bounds(spec.at("list"))
    least, most = span(spec.at("count"), 1)
    return (
        {"least": least, "each": found} if spec.has("count") and (found or least < most) else found
    )


def size(spec: YamlNode) -> int:
    """About the most values, or letters of a `text`, that one draw gives."""
    inner = [*spec.at("tuple").items(), *([spec.at("list")] if spec.has("list") else [])]
    letters = max(1, span(spec.at("text").at("length"), 1)[1])
    return int(span(spec.at("count"), 1)[1] * (sum(map(size, inner)) or letters))


def characters(spec: YamlNode) -> int:
    inner = [*spec.at("tuple").items(), *([spec.at("list")] if spec.has("list") else [])]
    if inner:
        return int(span(spec.at("count"), 1)[1] * sum(map(characters, inner)))
    options = [*spec.get("one_of", ()), spec.at("value").value, *read_words(spec.at("word"))]
    return size(spec) * (1 if spec.has("text") else max(len(str(option)) for option in options))


def from_function(node: YamlNode, seed: int, times: int) -> list[Any]:
    target, _ = read_function(node)
    try:
        with contextlib.closing(Host(node.author_files.code)) as host:
            request = {"task": "draw", "target": target, "seed": seed, "times": times}
            return list(host.ask(request)) if target else []
    except GraderError as error:
        node.complain(str(error))
        return []


def _single(
    spec: YamlNode, chance: random.Random, words: list[str], times: int
) -> Callable[[], Any]:
    if spec.has("places") and not spec.has("decimal"):
        spec.at("places").complain("places goes with decimal.")
    if spec.has("list") and not spec.has("count"):
        spec.complain("Give list a count.")
    inner = [*spec.at("tuple").items(), *([spec.at("list")] if spec.has("list") else [])]
    parts = [drawer(each, chance, times) for each in inner if each.one_key_of(*RANDOM)]
    if spec.has("tuple"):
        return lambda: {"$tuple": [part() for part in parts]}
    if spec.has("function"):
        made = iter(from_function(spec.at("function"), chance.getrandbits(32), times))
        return lambda: next(made, None)
    if spec.has("text"):
        letters, (least, most) = (
            spec.value["text"]["letters"],
            span(spec.at("text").at("length"), 0),
        )
        return lambda: "".join(
            chance.choices(letters, k=chance.randint(least, most) if least < most else most)
        )
    if spec.has("integer"):
        low, high = span(spec.at("integer"), 0)
        return lambda: chance.randint(low, high)
    if spec.has("decimal"):
        low, high = span(spec.at("decimal"), 0)
        places = spec.get("places", _PLACES)
        return lambda: float(min(high, max(low, round(chance.uniform(low, high), places))))
    options = words or spec.get("one_of", [spec.at("value").value])
    return parts[0] if parts else lambda: chance.choice(options)
