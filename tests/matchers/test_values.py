"""Values are compared by value, from a real Python object to the verdict."""

import collections
import dataclasses
import datetime
import enum
import json
import math
import random
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.execution.inside.python_values import plain
from grader.matchers import value
from grader.matchers.options import Options
from grader.model.assignment import Tolerance
from grader.reports.values import show


@dataclasses.dataclass(frozen=True)
class Point:
    x: object
    y: object = 0


class Slotted:
    __slots__ = ("__size",)

    def __init__(self, size):
        self.__size = size


class Colour(enum.Enum):
    RED = 1
    BLUE = 2


def ring(*items):
    nodes = [Point(item, []) for item in items]
    for node, following in zip(nodes, nodes[1:] + nodes[:1], strict=True):
        node.y.append(following)
    return nodes[0]


def passes(expected, got, **options):
    wanted, found = (json.loads(json.dumps(plain(each))) for each in (expected, got))
    return value.match([wanted], [found], Options(**options)) is None


@pytest.mark.parametrize(
    ("make", "other"),
    [
        (lambda: Point(3, 5), Point(0, 0)),
        (lambda: Slotted(1), Slotted(2)),
        (lambda: Fraction(1, 3), 1 / 3),
        (lambda: Decimal("1.10"), Decimal("1.1000000000001")),
        (lambda: datetime.date(2027, 3, 11), datetime.datetime(2027, 3, 11)),
        (lambda: datetime.timedelta(days=1), datetime.timedelta(hours=1)),
        (lambda: b"\xff\0", "\xff\0"),
        (lambda: Colour.RED, Colour.BLUE),
        (lambda: (n for n in range(3)), iter([0, 1])),
        (lambda: {9, 10, 0.1 + 0.2}, {9, 10}),
        (lambda: {(1, 2): "a", 3: "b"}, {(1, 2): "b", 3: "a"}),
        (lambda: collections.deque([1, 2]), collections.deque([2, 1])),
        (lambda: ring(1, 2), ring(1, 2, 1, 3)),
        (lambda: 1 + 2j, 1 - 2j),
        (lambda: ValueError("a"), ValueError("b")),
        (lambda: 6.674e-11, 0.0),
        (lambda: 1.602e-19, 0.0),
        (lambda: 0.0, 6.674e-11),
        (lambda: 12345678901, 12345678900.0),
        (lambda: True, 1),
    ],
)
def test_a_value_equals_its_like_and_no_other(make, other):
    assert passes(make(), make()) and not passes(make(), other)


@pytest.mark.parametrize(
    ("expected", "got"),
    [
        (0, 0.1 + 0.2 - 0.3),
        (0.1 + 0.2 - 0.3, 0),
        (math.sin(math.pi), 0.0),
        ({0.3, 1}, {1.0, 0.1 + 0.2}),
        ({2: 0.3, 10: 1}, {10: 1, 2: 0.1 + 0.2}),
        (Decimal("1.10"), Decimal("1.1")),
        (Fraction(4, 2), 2),
        (0.5, Fraction(1, 2)),
        (math.nan, math.nan),
        (map(int, "12"), iter([1, 2])),
    ],
)
def test_what_differs_only_in_form_passes(expected, got):
    assert passes(expected, got)


@pytest.mark.parametrize("thing", [len, lambda: 0, random.Random(1), object(), iter(int, 1)])
def test_what_cannot_be_read_never_passes(thing):
    assert not passes(thing, thing) and not passes({"a": [thing]}, {"a": [thing]})


def test_a_single_is_held_to_its_own_precision():
    third = {"$float": 0.3333333432674408}
    assert value.same(1 / 3, third, Options(allows_single=True))
    assert not value.same(1 / 3, third, Options())
    assert value.same(third, 1 / 3, Options()) and not value.same(third, 0.33333, Options())


def test_options_forgive_only_what_they_name():
    assert passes([1, [2, 3]], [[2, 3], 1], ignore=["order"])
    assert not passes([1, [2, 3]], [[3, 2], 1], ignore=["order"])
    assert not passes([1, 1, 2], [1, 2, 2], ignore=["order"])
    assert passes([0.1], [0.101], tolerance=Tolerance(0.001))
    assert not passes([0.1], [0.1011], tolerance=Tolerance(0.001))


SCALARS = st.one_of(
    st.integers(-3, 3),
    st.sampled_from([None, 0.25, 1e-7, Colour.RED, Colour.BLUE, Fraction(1, 3), Decimal("0.3")]),
    st.text("a$ ", max_size=2),
    st.binary(max_size=1),
    st.dates(datetime.date(2027, 1, 1), datetime.date(2027, 1, 3)),
)
VALUES = st.recursive(
    SCALARS,
    lambda inner: st.one_of(
        st.lists(inner, max_size=2),
        st.lists(inner, max_size=2).map(tuple),
        st.sets(SCALARS, max_size=2),
        st.dictionaries(SCALARS, inner, max_size=2),
        st.builds(Point, inner, inner),
    ),
    max_leaves=4,
)


@given(VALUES, VALUES)
def test_two_values_pass_exactly_when_they_are_equal(one, other):
    assert passes(one, one) and passes(one, other) == (one == other)
    assert one == other or show(plain(one), "python") != show(plain(other), "python")
