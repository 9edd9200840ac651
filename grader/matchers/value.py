"""A call's result must be the expected one, by value."""

import math
from collections import Counter
from collections.abc import Sequence
from fractions import Fraction
from itertools import repeat
from typing import Any

from grader.matchers.options import Options
from grader.model.finding import Finding, Reason
from grader.model.values import ANY, OPAQUE, dumps, kind, tag_of

_DOUBLE, _SINGLE = 1e-9, 1e-6
_NOISE = 1e-12
_NUMBERS = ("$float", "$fraction", "$decimal")
_UNORDERED = ("$set", "$dict")
# Items that are not written alike are tried against each other, up to this many.
_MOST_PAIRED = 300
_MOST_DEPTH = 250


def match(expected: Any, got: Sequence[Any], options: Options) -> Finding | None:
    """Both are lists of the returned value and then the arguments. `expected` may hold `$any`."""
    # Most results are right, and finding the nearest accepted one is slow.
    for option in expected[ANY] if tag_of(expected) == ANY else [expected]:
        if len(option) == len(got) and all(map(same, option, got, repeat(options))):
            return None
    wanted = nearest(expected, got, options)
    if len(wanted) != len(got):
        return Finding(Reason.GARBLED)
    wrong = [n for n, pair in enumerate(zip(wanted, got, strict=True)) if not same(*pair, options)]
    if not wrong:
        return None
    one, other = wanted[wrong[0]], got[wrong[0]]
    reason = Reason.WRONG_VALUE
    if wrong[0]:
        reason = Reason.WRONG_ARGUMENT
    elif other is None or one is None:
        reason = Reason.RETURNED_NOTHING if other is None else Reason.RETURNED_SOMETHING
    elif kind(one) != kind(other) and not options.truth_is_a_number:
        reason = Reason.WRONG_TYPE if None in (_number(one), _number(other)) else reason
    facts = {"position": wrong[0], "expected_value": one, "value": other}
    # Two programs with the same mistake may differ in the parts that are right.
    return Finding(reason, facts, behaviour=dumps([[n, got[n]] for n in wrong]))


def same(wanted: Any, found: Any, options: Options, depth: int = 0) -> bool:
    if isinstance(wanted, str):
        return bool(wanted == found) and depth <= _MOST_DEPTH
    tag = tag_of(wanted)
    if tag == OPAQUE or depth > _MOST_DEPTH:
        return False
    if tag == ANY:
        return any(same(option, found, options, depth + 1) for option in wanted[ANY])
    if isinstance(wanted, bool) or isinstance(found, bool):
        if options.truth_is_a_number and wanted is True and type(found) is int:
            # As isalpha has it, any number but 0 is true.
            return found != 0
        return (type(wanted) is type(found) or options.truth_is_a_number) and wanted == found
    if _number(wanted) is not None:
        return _same_number(wanted, found, options)
    if isinstance(wanted, list):
        if not isinstance(found, list) or len(wanted) != len(found):
            return False
        # The result itself is a list, so depth 0 is the value that was returned.
        if "order" in options.ignore and not depth:
            return _same_items(wanted, found, options, depth + 1)
        if set(map(type, wanted)) == {str}:
            return wanted == found and depth < _MOST_DEPTH
        return all(map(same, wanted, found, repeat(options), repeat(depth + 1)))
    if not (isinstance(wanted, dict) and isinstance(found, dict)):
        return bool(wanted == found)
    if "$dict" in (tag, tag_of(found)) and {tag, tag_of(found)} <= {"", "$dict"}:
        return _same_items(_pairs(wanted), _pairs(found), options, depth + 1)
    if wanted.keys() != found.keys():
        return False
    if tag in _UNORDERED:
        return _same_items(wanted[tag], found[tag], options, depth + 1)
    inner = depth if tag in ("$tuple", "$iterator") else depth + 1
    return all(same(wanted[key], found[key], options, inner) for key in wanted)


def either(options: Sequence[Any], mix: bool) -> Any:
    """An expected value that accepts each option; with `mix`, item by item."""
    distinct = list({dumps(option): option for option in options}.values())
    if len(distinct) == 1:
        return distinct[0]
    if mix and all(isinstance(o, list) and len(o) == len(options[0]) for o in options):
        return [either(items, mix) for items in zip(*options, strict=True)]
    return {ANY: distinct}


def nearest(expected: Any, got: Any, options: Options) -> Any:
    """The accepted value that is most like `got`, so that the real difference shows."""
    if tag_of(expected) == ANY:
        best = max(expected[ANY], key=lambda option: _likeness(option, got, options))
        return nearest(best, got, options)
    if isinstance(expected, list) and not same(expected, got, options):
        others = [*(got if isinstance(got, list) else ()), *[None] * len(expected)]
        return [nearest(*pair, options) for pair in zip(expected, others, strict=False)]
    return expected


def _likeness(expected: Any, got: Any, options: Options) -> float:
    """From 0, for nothing in common, to 1 for a match."""
    if same(expected, got, options, depth=1):
        return 1
    if not (isinstance(expected, list) and isinstance(got, list)):
        return 0
    shared = sum(_likeness(*pair, options) for pair in zip(expected, got, strict=False))
    return shared / (1 + max(len(expected), len(got)))


def _pairs(mapping: dict[str, Any]) -> Any:
    return mapping["$dict"] if "$dict" in mapping else [list(pair) for pair in mapping.items()]


def _same_items(wanted: Any, found: Any, options: Options, depth: int) -> bool:
    if not (isinstance(wanted, list) and isinstance(found, list)) or len(wanted) != len(found):
        return False
    shared = Counter(map(dumps, wanted)) & Counter(map(dumps, found))
    if any(OPAQUE in text for text in shared):
        return False
    ours, theirs = (_unshared(items, shared.copy()) for items in (wanted, found))
    if len(ours) > _MOST_PAIRED:
        ours, theirs = (sorted(items, key=_sort_key) for items in (ours, theirs))
        return all(same(*pair, options, depth) for pair in zip(ours, theirs, strict=True))
    for item in sorted(ours, key=_sort_key):
        theirs.sort(key=_sort_key)
        partner = next(
            (n for n, other in enumerate(theirs) if same(item, other, options, depth)), -1
        )
        if partner < 0:
            return False
        del theirs[partner]
    return True


def _unshared(items: list[Any], shared: Counter[str]) -> list[Any]:
    left = []
    for item in items:
        shared[text := dumps(item)] -= 1
        if shared[text] < 0:
            left.append(item)
    return left


def _sort_key(item: Any) -> tuple[int, Fraction | float, str]:
    number = _number(item)
    return (1, 0, dumps(item)) if number is None else (0, number, "")


def _number(value: Any) -> Fraction | float | None:
    tag = tag_of(value)
    if tag in _NUMBERS:
        try:
            text = str(value[tag])
            # Fraction would write out all the zeros of 1e999999999.
            return float(text) if tag == "$float" or "e" in text.lower() else Fraction(text)
        except (ValueError, ZeroDivisionError):
            return None
    return value if type(value) in (int, float) else None


def _same_number(wanted: Any, found: Any, options: Options) -> bool:
    one, other = _number(wanted), _number(found)
    if one is None or other is None:
        return False
    exact_kind = tag_of(wanted) in ("$fraction", "$decimal")
    if exact_kind and kind(found) not in (kind(wanted), "int"):
        return False
    if one == other or (one != one and other != other):
        return True
    try:
        if options.tolerates(float(one), float(other)):
            return True
        if exact_kind or not (isinstance(one, float) or isinstance(other, float)):
            return False
        if type(wanted) is int and math.fabs(float(one) - float(other)) >= 0.5:
            return False
        single = tag_of(wanted) == "$float" or (tag_of(found) == "$float" and options.allows_single)
        close = math.isclose(one, other, rel_tol=_SINGLE if single else _DOUBLE)
        noise = _SINGLE if single else _NOISE
        return close or (_is_about_zero(float(one), noise) and math.fabs(other) <= noise)
    except OverflowError:
        return False


def _is_about_zero(number: float, noise: float) -> bool:
    """What is left when two doubles cancel has few digits, which a small quantity does not."""
    few_digits = (math.frexp(number)[0] * 2**12).is_integer()
    return abs(number) <= noise and (few_digits or 1e-17 < abs(number) < 1e-15)
