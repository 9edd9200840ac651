"""Small edits that might mend a student's Python."""

import ast
import re
from collections import Counter
from collections.abc import Collection, Iterator

from grader.languages import changes
from grader.languages.experiments import Edit
from grader.languages.python.expression_edits import Rewriter
from grader.languages.python.material import Material
from grader.languages.python.moves import moves
from grader.languages.python.text import (
    DEFINITIONS,
    JUMPS,
    LOOPS,
    SIMPLE,
    Text,
    always_leaves,
    is_remark,
    last_line,
    names_in,
    own_nodes,
)

_MOST_LINES = 300


def find(text: Text, lines: Collection[int], reference: Text | None) -> list[Edit]:
    scopes = [n for n in ast.walk(text.tree) if isinstance(n, ast.Module | ast.FunctionDef)]
    wanted = set(sorted(lines)[:_MOST_LINES])
    found: dict[tuple[int, int, str], Edit] = {}
    for scope in scopes:
        if any(each.lineno in wanted for each in scope.body if not isinstance(each, DEFINITIONS)):
            for edit in _Finder(text, scope, reference).edits():
                is_new = edit.new != text.text[edit.start : edit.end] and edit.line in wanted
                if is_new and edit.cost < found.get(edit[:3], edit._replace(cost=9)).cost:
                    found[edit[:3]] = edit
    return list(found.values())


class _Finder:
    def __init__(
        self, text: Text, scope: ast.Module | ast.FunctionDef, reference: Text | None
    ) -> None:
        self._text, self._scope = text, scope
        self._material = Material(text, scope, reference)
        self._rewriter = Rewriter(text, self._material)
        nodes = list(own_nodes(scope))
        read = Counter(n.id for n in nodes if isinstance(n, ast.Name) and type(n.ctx) is ast.Load)
        added = (names_in(each.target)[:1] for each in nodes if isinstance(each, ast.AugAssign))
        self._sums = {name: read[name] for names in added for name in names}

    def edits(self) -> Iterator[Edit]:
        yield from self._block(self._scope.body, None, in_loop=False)
        if isinstance(self._scope, ast.FunctionDef):
            yield from self._function(self._scope)
        yield from self._renamings()

    def _block(self, body: list[ast.stmt], owner: ast.stmt | None, in_loop: bool) -> Iterator[Edit]:
        body = [each for each in body if not is_remark(each)]
        for at, node in enumerate(body):
            if isinstance(node, (*DEFINITIONS, ast.Assert, ast.Import, ast.ImportFrom)):
                continue
            if "__name__" not in names_in(getattr(node, "test", ast.Pass())):
                # What stands at the top level has run before any call is traced.
                is_top = (
                    isinstance(self._scope, ast.Module)
                    and isinstance(node, ast.Assign)
                    and not owner
                )
                found = self._expressions(node, node)
                yield from (each._replace(needs_line=0) for each in found) if is_top else found
            yield from self._statement(node, in_loop)
            if self._text.indent(node) is not None:
                yield from moves(self._text, body, at, owner)
            inner = [getattr(node, field, []) for field in ("body", "orelse", "finalbody")]
            for block in (*inner, *(each.body for each in getattr(node, "handlers", ()))):
                yield from self._block(block, node, in_loop or isinstance(node, LOOPS))
        if body and owner and not isinstance(body[-1], JUMPS) and not self._text.is_elif(body[-1]):
            yield from self._endings(body[-1], owner, in_loop)

    def _expressions(self, node: ast.AST, statement: ast.stmt) -> Iterator[Edit]:
        for child in ast.iter_child_nodes(node):
            if isinstance(child, ast.stmt | ast.excepthandler) or child is getattr(
                node, "annotation", 0
            ):
                continue
            # Positions inside an f-string differ between Pythons.
            if isinstance(node, ast.JoinedStr) and not isinstance(child, ast.FormattedValue):
                continue
            is_misplaced = isinstance(node, ast.FormattedValue) and not (
                child is node.value and self._stands_in_braces(node.value)
            )
            if is_misplaced:
                continue
            if isinstance(child, ast.expr) and not isinstance(child, ast.FormattedValue):
                start, end = self._text.span(child)
                # These bind more loosely than what may stand around them.
                is_operand = isinstance(node, ast.BinOp | ast.UnaryOp | ast.Attribute) or (
                    getattr(node, "value", None) is child and isinstance(node, ast.Subscript)
                )
                needed = self._only_read_in(child)
                for new, idea, cost in self._rewriter.of(child, node):
                    if needed and not needed <= set(re.findall(r"\w+", new)) and idea != "name":
                        continue
                    new = f"({new})" if is_operand and " " in new else new
                    names = names_in(child)[:1] if "name" in idea or idea == "empty test" else []
                    # Any other variable that is not empty would make such a test pass as well.
                    cost += 2 if idea == "name" and getattr(node, "test", None) is child else 0
                    yield Edit(start, end, new, child.lineno, idea, cost, names, statement.lineno)
            yield from self._expressions(child, statement)

    def _statement(self, node: ast.stmt, in_loop: bool) -> Iterator[Edit]:
        text, material, (start, end) = self._text, self._material, self._text.span(node)

        def edit(new: str, idea: str, cost: int, until: int = end) -> Edit:
            return Edit(start, until, new, node.lineno, idea, cost, (), node.lineno)

        if isinstance(node, SIMPLE):
            yield edit("pass", "early" if isinstance(node, JUMPS) else "extra", 2)
        match node:
            case ast.Expr(ast.Call(ast.Name("print"), [shown])):
                yield edit(f"return {text.of(shown)}", "printed", 1)
            case ast.Expr(ast.Compare(one, [ast.Eq()], [other])):
                yield edit(f"{text.of(one)} = {text.of(other)}", "unused", 1)
            case ast.Expr(value):
                yield edit(f"return {text.of(value)}", "unused", 1)
                for name in (each for each in names_in(value) if each in material.variables):
                    yield edit(f"{name} = {text.of(value)}", "unused", 1)
            case ast.Assign([target], value):
                left, right = text.of(target), self._rewriter.inner(value)
                yield edit(f"{left} += {right}", "overwrites", 2)
                yield from (
                    edit(f"{left} = {left} {w} {right}", "overwrites", 3) for w in ("and", "or")
                )
                if isinstance(value, ast.Call):
                    yield edit(text.of(value), "no value", 1)
                if isinstance(target, ast.Name):
                    if left in material.parameters:
                        yield edit(f"{left}[:] = {text.of(value)}", "rebinds", 1)._replace(
                            names=[left]
                        )
                    until = text.span(target)[1]
                    yield from (edit(name, "target", 2, until) for name in material.variables)
            case ast.AugAssign(target, _, value):
                sign = text.text[text.span(target)[1] : text.span(value)[0]].strip(" ()")
                for new in changes.operators_for(sign):
                    yield edit(f"{text.of(target)} {new} {text.of(value)}", "operator", 2)
                yield from (edit(n, "target", 2, text.span(target)[1]) for n in material.variables)
            case ast.Return(None):
                yield from (edit(f"return {each}", "result", 2) for each in self._results())
            case ast.Return(ast.Call(ast.Attribute(owner)) as call):
                yield edit(f"{text.of(call)}; return {text.of(owner)}", "no value", 2)
            case ast.Break() | ast.Continue():
                yield edit("continue" if isinstance(node, ast.Break) else "break", "jump", 2)
                yield from (edit(f"return {each}", "jump", 3) for each in self._results())
            case ast.If():
                word = "elif" if self._text.is_elif(node) else "if"
                for new in ("if", "elif", *(() if node.orelse else ("while",))):
                    yield edit(new, "branch", 3, start + len(word))
                if not (node.orelse or self._text.is_elif(node)):
                    yield edit("pass", "extra", 3)
            case ast.While():
                yield edit("if", "branch", 3, start + len("while"))
        if in_loop and isinstance(node, ast.Return):
            yield edit("break", "early", 3)

    def _endings(self, last: ast.stmt, owner: ast.stmt, in_loop: bool) -> Iterator[Edit]:
        """One more statement at the end of a block."""
        steps = [(each, "missing step", 4) for each in self._material.steps]
        if in_loop and isinstance(owner, ast.If):
            steps.append(("break", "goes on", 2))
        if isinstance(owner, ast.If) and isinstance(self._scope, ast.FunctionDef):
            steps += [(f"return {each}", "goes on", 3) for each in self._results()[:8]]
        if isinstance(owner, ast.While):
            tested = (name for name in names_in(owner.test) if name in self._material.variables)
            steps += [(f"{name} {s} 1", "missing step", 2) for name in tested for s in ("+=", "-=")]
        for step, idea, cost in steps:
            yield from self._after(last, step, last_line(last), idea, cost)

    def _function(self, scope: ast.FunctionDef) -> Iterator[Edit]:
        text, body = self._text, [each for each in scope.body if not is_remark(each)]
        if not body or (indent := text.indent(body[0])) is None:
            return
        if not always_leaves(body):
            for each in self._results():
                cost = 1 if each in self._material.results + self._material.variables else 3
                yield from self._after(
                    body[-1], f"return {each}", last_line(body[-1]), "no return", cost
                )
        top = text.line_start(body[0].lineno)
        for name in self._material.parameters:
            for each in dict.fromkeys(["0", "[]", name, "False", '""', "()", "True", "None"]):
                guard = f"{indent}if len({name}) == 0:\n{indent * 2}return {each}\n"
                yield Edit(top, top, guard, body[0].lineno, "empty", 2, [name])
        for name in (n for n in self._material.variables if n not in self._material.parameters):
            for value in ("0", "[]", "()", "False", "-1"):
                yield Edit(
                    top,
                    top,
                    f"{indent}{name} = {value}\n",
                    self._first_use(name),
                    "unset",
                    3,
                    [name],
                )
        for step in self._material.steps:
            for node in body[:-1]:
                yield from self._after(node, step, last_line(node), "missing step", 4)

    def _renamings(self) -> Iterator[Edit]:
        """A misspelt name is one slip, however often it stands there."""
        uses: dict[str, list[ast.Name]] = {}
        for node in own_nodes(self._scope):
            if isinstance(node, ast.Name) and node.id not in self._material.known:
                uses.setdefault(node.id, []).append(node)
        for name, nodes in uses.items():
            spans = sorted(map(self._text.span, nodes))
            start, end = spans[0][0], spans[-1][1]
            for other in self._material.variables:
                new = re.sub(rf"(?<![\w.]){name}\b", other, self._text.text[start:end])
                yield Edit(start, end, new, min(n.lineno for n in nodes), "unknown name", 1, [name])

    def _after(self, node: ast.stmt, new: str, line: int, idea: str, cost: int) -> Iterator[Edit]:
        if (indent := self._text.indent(node)) is not None:
            end = self._text.line_end(last_line(node))
            yield Edit(end, end, f"\n{indent}{new}", line, idea, cost)

    def _only_read_in(self, node: ast.expr) -> set[str]:
        """What a loop adds up and only this reads. An edit without it would bypass that loop."""
        here = Counter(each.id for each in ast.walk(node) if isinstance(each, ast.Name))
        return {name for name, count in here.items() if self._sums.get(name) == count}

    def _results(self) -> list[str]:
        material = self._material
        plain = ["False", "True", "0", *(f"len({name})" for name in material.parameters)]
        return list(dict.fromkeys([*material.results, *material.variables, *plain]))

    def _first_use(self, name: str) -> int:
        nodes = own_nodes(self._scope)
        return min(n.lineno for n in nodes if isinstance(n, ast.Name) and n.id == name)

    def _stands_in_braces(self, node: ast.expr) -> bool:
        start, end = self._text.span(node)
        return self._text.text[start - 1 : start] == "{" and self._text.text[end : end + 1] in "}:!"
