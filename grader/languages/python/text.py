"""Python source with its syntax tree, and the text of each node."""

import ast
import itertools
import warnings
from collections.abc import Iterator

Node = ast.expr | ast.stmt
DEFINITIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.ClassDef)
LOOPS = (ast.For, ast.While)
JUMPS = (ast.Return, ast.Break, ast.Continue)
SIMPLE = (*JUMPS, ast.Assign, ast.AugAssign, ast.Expr)


class Text:
    def __init__(self, text: str) -> None:
        """Only for source that has compiled in the sandbox, so parsing it here is safe."""
        self.text, self.lines = text, text.split("\n")
        self._starts = [0, *itertools.accumulate(len(line) + 1 for line in self.lines)]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore")
            self.tree = ast.parse(text)

    def line_start(self, line: int) -> int:
        return min(self._starts[line - 1], len(self.text))

    def line_end(self, line: int) -> int:
        return self._starts[line] - 1

    def span(self, node: Node) -> tuple[int, int]:
        return self._offset(node.lineno, node.col_offset), self._offset(
            last_line(node), node.end_col_offset or 0
        )

    def of(self, node: Node) -> str:
        start, end = self.span(node)
        return self.text[start:end]

    def indent(self, node: ast.stmt) -> str | None:
        """None if it does not start its line."""
        before = self.text[self.line_start(node.lineno) : self.span(node)[0]]
        return None if before.strip() else before

    def is_elif(self, node: ast.stmt) -> bool:
        return isinstance(node, ast.If) and self.text.startswith("elif", self.span(node)[0])

    def _offset(self, line: int, column: int) -> int:
        text = self.lines[line - 1]
        inside = column if text.isascii() else len(text.encode()[:column].decode(errors="ignore"))
        return self._starts[line - 1] + inside


def first_line(node: ast.stmt) -> int:
    return min(each.lineno for each in (node, *getattr(node, "decorator_list", ())))


def last_line(node: Node) -> int:
    return node.end_lineno or node.lineno


def names_in(node: ast.AST) -> list[str]:
    return list(dict.fromkeys(each.id for each in ast.walk(node) if isinstance(each, ast.Name)))


def own_nodes(root: ast.AST) -> Iterator[ast.AST]:
    """In the order of the source, without what is inside the functions and classes in it."""
    for child in ast.iter_child_nodes(root):
        yield child
        if not isinstance(child, DEFINITIONS):
            yield from own_nodes(child)


def parameters(scope: ast.AST) -> list[str]:
    return [each.arg for each in scope.args.args] if isinstance(scope, ast.FunctionDef) else []


def variables(scope: ast.AST) -> list[str]:
    stored = (
        n.id for n in own_nodes(scope) if isinstance(n, ast.Name) and type(n.ctx) is ast.Store
    )
    return list(dict.fromkeys([*parameters(scope), *stored]))


def is_remark(statement: ast.stmt) -> bool:
    return isinstance(statement, ast.Expr) and isinstance(statement.value, ast.Constant)


def always_leaves(body: list[ast.stmt], ways: tuple[type, ...] = (ast.Return, ast.Raise)) -> bool:
    return any(
        isinstance(each, ways)
        or (
            isinstance(each, ast.If)
            and all(always_leaves(b, ways) for b in (each.body, each.orelse))
        )
        for each in body
    )
