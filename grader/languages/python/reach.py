"""Which parts of Python code can run, and so which names a function really uses."""

import ast
import operator
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any

_JUMPS = (ast.Return, ast.Raise, ast.Break, ast.Continue)
_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
_COMPARISONS: dict[type, Callable[[Any, Any], bool]] = {
    ast.Eq: operator.eq,
    ast.NotEq: operator.ne,
    ast.Lt: operator.lt,
    ast.Gt: operator.gt,
}

# The values of names that are given one once, and never change.
Constants = Mapping[str, object]


def constants_of(tree: ast.Module, nodes: Sequence[ast.AST]) -> Constants:
    stores = Counter(
        n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)
    )
    stores.update(node.arg for node in nodes if isinstance(node, ast.arg))
    found: dict[str, object] = {"TYPE_CHECKING": False}
    for node in tree.body:
        match node:
            case ast.Assign([ast.Name(name)], ast.Constant(value)) | ast.AnnAssign(
                ast.Name(name), _, ast.Constant(value)
            ) if stores[name] == 1 and isinstance(value, int):
                found[name] = value
    return found


def live(root: ast.AST, constants: Constants, asserts: bool = True) -> Iterator[ast.AST]:
    """A function that is defined inside `root` is left out, since it runs only if it is named."""
    pending = [root]
    while pending:
        node = pending.pop()
        inner = isinstance(node, _DEFINITIONS) and node is not root
        if inner and isinstance(root, _DEFINITIONS):
            continue
        if asserts or not isinstance(node, ast.Assert):
            yield node
            pending += _live_children(node, constants)


def names(root: ast.AST, constants: Constants, asserts: bool = True) -> set[str]:
    return {
        node.id if isinstance(node, ast.Name) else node.attr
        for node in live(root, constants, asserts)
        if isinstance(node, ast.Name | ast.Attribute) and isinstance(node.ctx, ast.Load)
    }


def _live_children(node: ast.AST, constants: Constants) -> Iterator[ast.AST]:
    dead: tuple[str, ...] = ()
    match node:
        case ast.Expr(ast.Name()):
            return
        case ast.If(test) | ast.IfExp(test) | ast.While(test):
            truth = _truth(test, constants)
            dead = () if truth is None else ("orelse",) if truth else ("body",)
        case ast.For(iter=ast.List([]) | ast.Tuple([]) | ast.Constant("")):
            dead = ("body",)
        case ast.For(iter=ast.Call(ast.Name("range"), [ast.Constant(0)])):
            dead = ("body",)
    for field, value in ast.iter_fields(node):
        for child in () if field in dead else value if isinstance(value, list) else [value]:
            if isinstance(child, ast.AST):
                yield child
            if isinstance(child, _JUMPS) or _decides(node, child, constants):
                break


def _decides(node: ast.AST, operand: Any, constants: Constants) -> bool:
    if not isinstance(node, ast.BoolOp):
        return False
    return _truth(operand, constants) is isinstance(node.op, ast.Or)


def _truth(test: ast.AST, constants: Constants, depth: int = 0) -> bool | None:
    match test:
        case _ if depth > 3:
            return None
        case ast.Constant(value):
            return bool(value)
        case ast.Name(name) if name in constants:
            return bool(constants[name])
        case ast.UnaryOp(ast.Not(), operand):
            truth = _truth(operand, constants, depth + 1)
            return None if truth is None else not truth
        case ast.BoolOp(joiner, operands):
            deciding = isinstance(joiner, ast.Or)
            decided = any(_truth(each, constants, depth + 1) is deciding for each in operands)
            return deciding if decided else None
        case ast.Compare(ast.Constant(int(left)), [kind], [ast.Constant(int(right))]):
            compare = _COMPARISONS.get(type(kind))
            return compare(left, right) if compare else None
    return None
