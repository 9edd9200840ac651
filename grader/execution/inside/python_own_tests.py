"""Rewrite a program so that it goes on if a test of its own fails before any input is read."""

import _ast as ast
from typing import Any

from .python_steps import names_in, only_defines

# The built-in that `World` provides: whether the program has read any input yet.
HAS_READ = "_grader_has_read"
_TESTING = {"unittest", "doctest", "pytest", "print"}
_GUARD = f"try:\n pass\nexcept (Exception, SystemExit):\n if {HAS_READ}(): raise"


def guard(tree: ast.Module) -> None:
    functions = [node for node in tree.body if isinstance(node, ast.FunctionDef | ast.ClassDef)]
    own = {node.name for node in functions}
    imported = {
        (alias.asname or alias.name)
        for node in tree.body
        if isinstance(node, ast.Import | ast.ImportFrom)
        for alias in node.names
    }
    tests = {name for name in own | imported if "test" in name.lower()}
    tests |= {node.name for node in functions if any(map(_asserts, node.body))}

    def at_top(block: list[ast.stmt]) -> list[ast.stmt]:
        for node in block:
            if isinstance(node, ast.If) and "__name__" in names_in(node.test):
                node.body = at_top(node.body)
        tried = own | tests | _TESTING
        return [
            _guarded(node)
            if _asserts(node) or not (only_defines(node, own) or tried.isdisjoint(names_in(node)))
            else node
            for node in block
        ]

    for function in functions:
        function.body = [
            _guarded(node)
            if isinstance(node, ast.Assert)
            or (isinstance(node, ast.Expr) and not tests.isdisjoint(names_in(node)))
            else node
            for node in function.body
        ]
    tree.body = at_top(tree.body)


def _asserts(node: ast.stmt) -> bool:
    return isinstance(node, ast.Assert) or any(map(_asserts, getattr(node, "body", ())))


def _guarded(node: ast.stmt) -> ast.stmt:
    parsed: Any = compile(_GUARD, "", "exec", ast.PyCF_ONLY_AST, dont_inherit=True)
    wrapper: ast.Try = parsed.body[0]
    wrapper.body = [node]
    return wrapper
