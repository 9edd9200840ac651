"""Check a module's size, and split it into statements, telling which only define things."""

import _ast as ast  # The wrappers in `ast` cost more to import than the compiling does.
from collections.abc import Iterator

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)
# The grader walks this tree in its own memory, so its size has limits, far above real programs.
_MOST_NODES = 60_000
_MOST_NESTED_DEFINITIONS = 10


class TooLargeError(ValueError):
    pass


def check_size(tree: ast.Module, nodes: int) -> int:
    """`nodes` is the size of the files before this one. Returns the size with it."""
    pending: list[tuple[object, int]] = [(tree, 0)]
    while pending:
        node, depth = pending.pop()
        if isinstance(node, list):
            pending += [(item, depth) for item in node]
        elif isinstance(node, ast.AST) and node._fields:
            nodes += 1
            depth += isinstance(node, _DEFINITIONS)
            if nodes > _MOST_NODES:
                raise TooLargeError(f"it has over {_MOST_NODES:,} statements and expressions")
            if depth > _MOST_NESTED_DEFINITIONS:
                raise TooLargeError(f"functions are nested over {_MOST_NESTED_DEFINITIONS} deep")
            pending += [(getattr(node, field, None), depth) for field in node._fields]
    return nodes


def split(tree: ast.Module) -> Iterator[tuple[ast.stmt, bool]]:
    own = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    for node in tree.body:
        if isinstance(node, ast.If) and "__name__" in names_in(node.test):
            # Functions may rely on an import or a constant that stands under the guard.
            yield from ((inner, True) for inner in node.body if only_defines(inner, own))
        yield node, only_defines(node, own)


def names_bound(root: ast.stmt) -> list[str]:
    """The globals that a statement may give a value. "*" stands for those of `import *`."""
    found = []
    pending: list[object] = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef | ast.ClassDef):
            found.append(node.name)
        elif isinstance(node, ast.alias):
            found.append(node.asname or node.name.partition(".")[0])
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Store):
            found.append(node.id)
        elif isinstance(node, ast.AST):
            pending += [getattr(node, field, None) for field in node._fields]
        elif isinstance(node, list):
            pending += node
    return found


def only_defines(node: ast.stmt, own_functions: set[str]) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return own_functions.isdisjoint(names_in(node))
    return isinstance(node, _DEFINITIONS)


def names_in(root: ast.AST) -> Iterator[str]:
    return (node.id for node in nodes_in(root) if isinstance(node, ast.Name))


def nodes_in(root: ast.AST) -> Iterator[ast.AST]:
    pending: list[object] = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.AST):
            yield node
            pending += [getattr(node, field, None) for field in node._fields]
        elif isinstance(node, list):
            pending += node
