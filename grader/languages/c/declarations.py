"""The types of a function's parameters, from preprocessed C. A kit needs no parser for this."""

import re
from collections.abc import Iterator
from typing import Literal, NamedTuple

from grader.languages import braces

_NOISE = re.compile(
    r"\b(?:static|extern|inline|register|volatile|restrict|_Noreturn|__inline_*|__restrict_*)\b"
    r"|__attribute__\s*\(\((?:[^()]|\([^()]*\))*\)\)"
)
_DECLARATOR = re.compile(
    r"(?P<stars>(?:\*|const\b|\s)*)(?:\(\s*\*\s*(?P<row>\w+)\s*\)|(?P<name>\w+))"
    r"\s*(?P<sizes>(?:\[[^\]]*\]\s*)*)"
)
# The words of the type, up to where the first declarator starts.
_BASE = re.compile(r"\s*((?:\w+\s+)*?\w+\b)\s*(?=[*(]|\b\w+\s*(?:[\[,]|$))")
_BODY = re.compile(r"\b(struct|enum|union)\b\s*(\w*)\s*\{\s*\}")
_FUNCTION = re.compile(r"\b(\w+)\s*\(((?:[^()]|\([^()]*\))*)\)\s*\{$")
_MOST_DECLARATION = 2000


class Shape(NamedTuple):
    kind: Literal["number", "struct", "pointer", "array", "void", "other"]
    # How a number or a struct is written, or the size of an array.
    text: str = ""
    inner: "Shape | None" = None
    is_const: bool = False


class Signature(NamedTuple):
    returns: Shape
    parameters: list[tuple[str, Shape]]
    # Where its name stands in the text.
    start: int


class Declarations:
    def __init__(self, text: str) -> None:
        code = _NOISE.sub(lambda found: " " * len(found[0]), braces.code_of(text))
        self._aliases: dict[str, Shape] = {}
        self._bodies: dict[str, str] = {}
        self._heads: dict[str, tuple[str, re.Match[str], int]] = {}
        top = braces.outermost(code)
        for found in re.finditer(r"[^;{}]*\)\s*\{|(?:[^;{}]|\{\s*\})*;|[^;{}]+", top):
            piece = found[0].lstrip()
            start = found.end() - len(piece)
            if len(piece) < _MOST_DECLARATION and (head := _FUNCTION.search(piece)):
                self._heads[head[1]] = piece[: head.start()], head, start + head.start()
            elif piece.endswith(";"):
                self._read_types(piece[:-1], code[start : found.end()])

    @property
    def names(self) -> list[str]:
        return list(self._heads)

    def function(self, name: str) -> Signature | None:
        if name not in self._heads:
            return None
        before, head, start = self._heads[name]
        listed = [] if head[2].strip() in ("", "void") else head[2].split(",")
        parameters = [next(self._declared(each), ("", Shape("other"))) for each in listed]
        _, returns = next(self._declared(f"{before.strip() or 'int'} _"), ("", Shape("other")))
        return Signature(returns, parameters, start)

    def fields(self, struct: Shape) -> list[tuple[str, Shape]] | None:
        """None unless each of them can be read."""
        members = [each for each in self._bodies.get(struct.text, "").split(";") if each.strip()]
        found = [field for each in members for field in self._declared(each)]
        is_whole = members and len(found) == sum(1 + each.count(",") for each in members)
        return found if is_whole else None

    def _read_types(self, outside: str, whole: str) -> None:
        """`outside` is `whole` with nothing between its braces."""
        body, members = _BODY.search(outside), ""
        if body:
            members = whole[outside.index("{") + 1 : body.end() - 1]
            if body[1] == "struct" and body[2]:
                self._bodies[f"struct {body[2]}"] = members
            outside = (
                f"{outside[: body.start()]} {body[1]} {body[2] or '_'} {outside[body.end() :]}"
            )
        if outside.startswith("typedef"):
            for name, shape in self._declared(outside.removeprefix("typedef")):
                if shape.text in ("struct _", "enum _"):
                    # It has no other name than this.
                    self._bodies[name], shape = members, shape._replace(text=name)
                self._aliases[name] = shape

    def _declared(self, text: str) -> Iterator[tuple[str, Shape]]:
        text = " ".join(text.split())[:_MOST_DECLARATION]
        if not (found := _BASE.match(text)):
            return
        words = found[1].split()
        base = self._base(" ".join(word for word in words if word != "const"))
        base = base._replace(is_const=base.is_const or "const" in words)
        for declarator in text[found.end() :].split(","):
            if not (parts := _DECLARATOR.fullmatch(declarator)):
                return
            shape = base
            for _ in range(parts["stars"].count("*")):
                shape = Shape("pointer", inner=shape)
            for size in reversed(re.findall(r"\[([^\]]*)\]", parts["sizes"])):
                shape = Shape("array", re.sub(r"\bconst\b", "", size).strip(), shape)
            yield (
                parts["row"] or parts["name"],
                Shape("pointer", "", shape) if parts["row"] else shape,
            )

    def _base(self, name: str) -> Shape:
        """A name from the library, such as size_t, is a number. The compiler says of what kind."""
        if name in self._aliases:
            return self._aliases[name]
        if name.startswith("struct "):
            return Shape("struct", name)
        if name == "void":
            return Shape("void")
        return Shape("other" if name.startswith(("union", "FILE")) else "number", name)
