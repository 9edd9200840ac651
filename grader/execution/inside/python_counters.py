"""Find the variables that a `while` loop only adds to, and that cannot make it end.

Such a counter may differ from pass to pass, and the loop still goes the same way. One that the
loop's condition compares with a bound is as harmless, for as long as it moves away from that.
"""

import _ast as ast
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

from .python_steps import names_in, nodes_in

_NUMBERS = (int, float)
_SIZED = (str, list, tuple, dict, set)
_ARITHMETIC = (ast.Name, ast.Load, ast.Constant, ast.BinOp, ast.Add, ast.Sub, ast.Mult)
_ORDERS = (ast.Lt, ast.LtE, ast.Gt, ast.GtE, ast.Eq, ast.NotEq)


class Reading(NamedTuple):
    """A counter in the condition, at one pass."""

    value: float
    # 1 above its bound, -1 below, and 0 on it.
    side: int


class Counters:
    def __init__(self, loop: ast.While) -> None:
        nodes = [loop.test, *(node for statement in loop.body for node in nodes_in(statement))]
        self._steps = [step for node in nodes for step in _step(node)]
        is_one_line = loop.test.end_lineno == loop.lineno
        self._bounds = list(_bounds(loop.test)) if is_one_line else []
        self._uses = [node for node in nodes_in(loop) if isinstance(node, ast.Name)]
        # A pattern or an `except` binds its name without a node for it.
        bound = {getattr(node, key, None) for node in nodes for key in ("name", "rest")}
        self.names = {own[0].id for own, _ in self._steps} - bound
        while others := self._used_otherwise():
            self.names -= others
        self._bounds = [pair for pair in self._bounds if pair[0].id in self.names]

    @property
    def compared(self) -> list[str]:
        return sorted({name.id for name, _ in self._bounds})

    def read(self, scope: Mapping[str, Any]) -> list[Reading] | None:
        """None if one of them, or a bound, is not plain data."""
        if any(type(scope.get(name)) not in (*_NUMBERS, str, list) for name in self.names):
            return None
        pairs = [(_number(name, scope), _number(bound, scope)) for name, bound in self._bounds]
        found = [Reading(x, (x > y) - (x < y)) for x, y in pairs if x is not None and y is not None]
        return found if len(found) == len(pairs) else None

    def _used_otherwise(self) -> set[str]:
        # These grow by steps that do not grow, so nothing that is made of them can overflow.
        steady = self.names - {own[0].id for own, by in self._steps if self._reads_one(by)}
        harmless = [name for own, _ in self._steps for name in own]
        for own, by in self._steps:
            is_sum = all(isinstance(node, _ARITHMETIC) for node in nodes_in(by))
            if own[0].id in self.names and is_sum and steady.issuperset(names_in(by)):
                harmless += [node for node in nodes_in(by) if isinstance(node, ast.Name)]
        harmless += [
            n for n, bound in self._bounds if n.id in steady and not self._reads_one(bound)
        ]
        return self.names & {node.id for node in self._uses if node not in harmless}

    def _reads_one(self, expression: ast.expr) -> bool:
        return not self.names.isdisjoint(names_in(expression))


def stay_on_their_side(passes: list[list[Reading]]) -> bool:
    """Whether the condition goes on as in these passes, which start and end alike but for this."""
    for readings in zip(*passes, strict=True):
        first, last = readings[0].value, readings[-1].value
        direction = (last > first) - (last < first)
        if last != first and {each.side for each in readings} != {direction or None}:
            return False
    return True


def _step(node: ast.AST) -> Iterator[tuple[list[ast.Name], ast.expr]]:
    """The mentions of the variable that this statement adds to, and what it adds."""
    match node:
        case ast.AugAssign(ast.Name() as name, ast.Add() | ast.Sub(), by):
            yield [name], by
        case ast.Assign(
            [ast.Name() as name], ast.BinOp(ast.Name() as again, ast.Add() | ast.Sub(), by)
        ) if name.id == again.id:
            yield [name, again], by
        case ast.Expr(ast.Call(ast.Attribute(ast.Name() as name, "append"), [by], [])):
            yield [name], by


def _bounds(test: ast.expr) -> Iterator[tuple[ast.Name, ast.expr]]:
    """None in a condition that could itself change a bound."""
    for node in nodes_in(test):
        is_call = isinstance(node, ast.Call) and getattr(node.func, "id", "") != "len"
        if is_call or isinstance(node, ast.NamedExpr):
            return
    for part in test.values if isinstance(test, ast.BoolOp) else [test]:
        match part:
            case ast.Compare(left, [_], [right]) if isinstance(part.ops[0], _ORDERS):
                pairs = ((left, right), (right, left))
                yield from ((one, other) for one, other in pairs if isinstance(one, ast.Name))


def _number(node: ast.expr, scope: Mapping[str, Any]) -> float | None:
    """Its value, if that can be had without running any of the student's code."""
    value: Any = None
    match node:
        case ast.Constant(constant):
            value = constant
        case ast.Name(name):
            value = scope.get(name)
        case ast.Call(ast.Name("len"), [ast.Name(name)], []) if "len" not in scope:
            value = len(scope[name]) if type(scope.get(name)) in _SIZED else None
        case ast.UnaryOp(ast.USub(), operand):
            value = (found := _number(operand, scope)) and -found
        case ast.BinOp(left, ast.Add() | ast.Sub(), right):
            one, other = _number(left, scope), _number(right, scope)
            if one is not None and other is not None:
                value = one + other if isinstance(node.op, ast.Add) else one - other
    return value if type(value) in _NUMBERS else None
