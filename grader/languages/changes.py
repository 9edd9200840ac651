"""Small faults as replacements in source text, and those that are alike in every language."""

import itertools
import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

_OPERATORS = {
    "==": ("!=", "<=", ">="),
    "!=": ("==", "<", ">"),
    "<": ("<=", ">", ">="),
    "<=": ("<", "==", ">"),
    ">": (">=", "<", "<="),
    ">=": (">", "==", "<"),
    "+": ("-", "*"),
    "-": ("+",),
    "*": ("+", "/"),
    "/": ("*", "%"),
    "//": ("/", "*", "%"),
    "%": ("/", "*"),
    "**": ("*",),
    "&": ("|",),
    "|": ("&",),
    "^": ("|",),
    "+=": ("-=", "="),
    "-=": ("+=", "="),
    "*=": ("+=", "="),
    "/=": ("*=", "="),
    "//=": ("*=", "="),
    "%=": ("*=", "="),
    "++": ("--",),
    "--": ("++",),
    "&&": ("||",),
    "||": ("&&",),
    "and": ("or",),
    "or": ("and",),
    "in": ("not in",),
    "not in": ("in",),
    "is": ("is not",),
    "is not": ("is",),
}
_OPPOSITES = (
    ("True", "False"),
    ("true", "false"),
    ("break", "continue"),
    ("min", "max"),
    ("any", "all"),
    ("lower", "upper"),
    ("tolower", "toupper"),
    ("find", "rfind"),
    ("startswith", "endswith"),
    ("floor", "ceil"),
)
_ANY_ORDER = ("min", "max", "swap")
_QUOTED = re.compile(r"""(\w*)('{3}|"{3}|'|")(.*)\2""", re.DOTALL)


class Span(NamedTuple):
    """Counted in bytes of UTF-8, as both parsers count."""

    start: int
    end: int

    def of(self, source: bytes) -> str:
        return source[self.start : self.end].decode()


class Change(NamedTuple):
    span: Span
    new: str
    # The function that it lies in, if any.
    function: str = ""


def operators_for(operator: str) -> Sequence[str]:
    return _OPERATORS.get(operator, ())


def opposites_of(word: str) -> list[str]:
    return [other for pair in _OPPOSITES if word in pair for other in pair if other != word]


def numbers_near(value: float) -> list[str]:
    return [repr(round(other, 12)) for other in (value + 1, value - 1, 0) if other != value]


def texts_near(literal: str) -> list[str]:
    """A string literal made empty, one character longer, and one shorter."""
    if not (found := _QUOTED.fullmatch(literal)):
        return []
    prefix, quote, body = found.groups()
    shorter = re.sub(r"(\\.|.)\Z", "", body, count=1, flags=re.DOTALL)
    longer = f"{shorter}X\\n" if body == f"{shorter}\\n" else f"{body}X"
    return [f"{prefix}{quote}{other}{quote}" for other in ("", longer, shorter)]


def off_by_one(span: Span, source: bytes) -> Iterator[Change]:
    for step in ("+ 1", "- 1"):
        yield Change(span, f"{span.of(source)} {step}")


def swaps(function: str, arguments: Sequence[Span], source: bytes) -> Iterator[Change]:
    if function.removeprefix("std::") in _ANY_ORDER:
        return
    for left, right in itertools.pairwise(arguments):
        between = Span(left.end, right.start).of(source)
        yield Change(Span(left.start, right.end), right.of(source) + between + left.of(source))
