"""The small faults that can be made in a Python program."""

import ast
import itertools
import re
from collections.abc import Iterator, Mapping

from grader.languages import changes
from grader.languages.changes import Change, Span
from grader.model.errors import GraderError

_DROPPABLE = (
    ast.Expr | ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Return | ast.Raise | ast.Delete
) | (ast.Break | ast.Continue)
_ANNOTATIONS = ("annotation", "returns", "type_params")
_F_STRING_PIECE = re.compile(rb"\{\{|\}\}|\{([^{}]+)\}|[^{}]+")
_F_STRING = re.compile(rb"""\w+('{3}|"{3}|'|")(.*)\1""", re.DOTALL)
# For each name that can be mistaken for another, its type.
Kinds = Mapping[str, str]


def find(source: bytes, grammar: str) -> Iterator[Change]:
    try:
        tree = ast.parse(source.decode())
    except SyntaxError as error:
        raise GraderError(f"This Python cannot read the reference ({error}).") from None
    constants = {
        target.id: type(statement.value.value).__name__ + " constant"
        for statement in tree.body
        if isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant)
        for target in statement.targets
        if isinstance(target, ast.Name)
    }
    return _Finder(source).walk(tree, "", constants)


class _Finder:
    def __init__(self, source: bytes) -> None:
        self._source = source
        self._line_starts = [0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]

    def walk(self, node: ast.AST, function: str, kinds: Kinds) -> Iterator[Change]:
        match node:
            # An assertion tests the program and a docstring describes it: neither is behaviour.
            case ast.Assert() | ast.Expr(ast.Constant()):
                return
            case ast.FunctionDef() | ast.ClassDef():
                function = f"{function}.{node.name}".lstrip(".")
                kinds = {**kinds, **_parameters(node)}
        found = itertools.chain(self._statement(node), self._operator(node), self._use(node, kinds))
        yield from (change._replace(function=function) for change in found)
        for field, value in () if isinstance(node, ast.JoinedStr) else ast.iter_fields(node):
            for child in value if isinstance(value, list) else [value]:
                if isinstance(child, ast.AST) and field not in _ANNOTATIONS:
                    yield from self.walk(child, function, kinds)

    def _statement(self, node: ast.AST) -> Iterator[Change]:
        if isinstance(node, _DROPPABLE):
            yield Change(self._span(node), "pass")
        match node:
            case ast.While(test):
                yield from self._replace(test, "not ({})", "False")
            case ast.If(test) | ast.IfExp(test):
                yield from self._replace(test, "not ({})", "True", "False")
            case ast.comprehension(ifs=tests):
                for test in tests:
                    yield from self._replace(test, "not ({})", "True")
            case ast.Return(ast.expr() as value) if not isinstance(value, ast.Constant):
                yield from self._replace(value, "True", "False")
        if isinstance(node, ast.For | ast.comprehension):
            yield from self._replace(node.iter, "list({})[1:]", "list({})[:-1]")

    def _operator(self, node: ast.AST) -> Iterator[Change]:
        operands: list[ast.expr] = []
        match node:
            case ast.BinOp(left, _, right) | ast.AugAssign(left, _, right):
                operands = [left, right]
            case ast.Compare(left, _, others):
                operands = [left, *others]
            case ast.BoolOp(_, operands):
                for operand in operands:
                    yield Change(self._span(node), self._text(operand))
            case ast.UnaryOp(_, operand):
                yield Change(self._span(node), f"({self._text(operand)})")
        for before, after in itertools.pairwise(map(self._span, operands)):
            gap = re.sub(
                rb"#.*", lambda c: b" " * len(c[0]), self._source[before.end : after.start]
            )
            if found := re.search(rb"[^\s()\\]+( +[a-z]+)?", gap):
                span = Span(before.end + found.start(), before.end + found.end())
                for other in changes.operators_for(" ".join(span.of(self._source).split())):
                    yield Change(span, other)

    def _use(self, node: ast.AST, kinds: Kinds) -> Iterator[Change]:
        others: list[str] = []
        match node:
            case ast.Constant(bool()) | ast.Break() | ast.Continue():
                others = changes.opposites_of(self._text(node))
            case ast.Constant(int(value) | float(value)):
                others = changes.numbers_near(value)
            case ast.Constant(str()):
                others = changes.texts_near(self._text(node))
            case ast.JoinedStr():
                yield from self._f_string(self._span(node))
            case ast.Name(name, ast.Load()):
                alike = [other for other, kind in kinds.items() if kind == kinds.get(name)]
                others = [*changes.opposites_of(name), *alike]
            case ast.Attribute(_, name):
                end = self._span(node).end
                for other in changes.opposites_of(name):
                    yield Change(Span(end - len(name), end), other)
            case ast.Subscript(_, ast.Name() | ast.Call() as index):
                yield from changes.off_by_one(self._span(index), self._source)
            case ast.Call():
                yield from self._call(node)
        yield from (Change(self._span(node), other) for other in others)

    def _call(self, call: ast.Call) -> Iterator[Change]:
        arguments = [self._span(argument) for argument in call.args]
        yield from changes.swaps(self._text(call.func), arguments, self._source)
        match call:
            case ast.Call(ast.Name("len")):
                yield from changes.off_by_one(self._span(call), self._source)
            case ast.Call(ast.Name("range"), bounds):
                for bound in bounds:
                    if isinstance(bound, ast.Name):
                        yield from changes.off_by_one(self._span(bound), self._source)
            case ast.Call(ast.Attribute(owner), []):
                yield Change(self._span(call), self._text(owner))

    def _f_string(self, span: Span) -> Iterator[Change]:
        """Read from the text, because the positions inside one differ between Pythons."""
        whole = _F_STRING.fullmatch(self._source, *span)
        for piece in _F_STRING_PIECE.finditer(self._source, *whole.span(2)) if whole else ():
            yield Change(Span(*piece.span()), "")
            try:
                field = ast.parse((piece[1] or b"").decode(), mode="eval")
            except SyntaxError:
                continue
            for (start, end), new, _ in _Finder(piece[1]).walk(field, "", {}):
                yield Change(Span(piece.start(1) + start, piece.start(1) + end), new)

    def _replace(self, node: ast.AST, *forms: str) -> Iterator[Change]:
        return (Change(self._span(node), form.format(self._text(node))) for form in forms)

    def _text(self, node: ast.AST) -> str:
        return self._span(node).of(self._source)

    def _span(self, node: ast.AST) -> Span:
        assert isinstance(node, ast.expr | ast.stmt) and node.end_lineno and node.end_col_offset
        return Span(
            self._line_starts[node.lineno - 1] + node.col_offset,
            self._line_starts[node.end_lineno - 1] + node.end_col_offset,
        )


def _parameters(node: ast.FunctionDef | ast.ClassDef) -> Kinds:
    parameters = node.args.args if isinstance(node, ast.FunctionDef) else []
    return {each.arg: ast.unparse(each.annotation) for each in parameters if each.annotation}
