"""Split a module into top-level statements, and tell which of them only define things."""

import _ast as ast  # The wrappers in `ast` cost more to import than the compiling does.
from collections.abc import Iterator

_DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef, ast.Import, ast.ImportFrom)


def split(tree: ast.Module) -> Iterator[tuple[ast.stmt, bool]]:
    own = {node.name for node in tree.body if isinstance(node, ast.FunctionDef)}
    for node in tree.body:
        if isinstance(node, ast.If) and "__name__" in _names(node.test):
            # Functions may rely on an import or a constant that stands under the guard.
            yield from ((inner, True) for inner in node.body if _only_defines(inner, own))
        yield node, _only_defines(node, own)


def _only_defines(node: ast.stmt, own_functions: set[str]) -> bool:
    if isinstance(node, ast.Assign | ast.AnnAssign):
        return own_functions.isdisjoint(_names(node))
    return isinstance(node, _DEFINITIONS)


def _names(root: ast.AST) -> Iterator[str]:
    pending: list[object] = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name):
            yield node.id
        elif isinstance(node, ast.AST):
            pending += [getattr(node, field, None) for field in node._fields]
        elif isinstance(node, list):
            pending += node
