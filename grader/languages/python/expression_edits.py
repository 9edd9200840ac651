"""Small edits of one expression of a student's. Each is a new text, its idea and its cost."""

import ast
import difflib
import re
from collections.abc import Iterator

from grader.languages import changes
from grader.languages.python.material import Material
from grader.languages.python.text import Text, names_in

Rewrite = tuple[str, str, int]

_SIGNS = {
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.In: "in",
    ast.NotIn: "not in",
    ast.Is: "is",
    ast.IsNot: "is not",
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.FloorDiv: "//",
    ast.Mod: "%",
    ast.Pow: "**",
    ast.BitAnd: "&",
    ast.BitOr: "|",
    ast.BitXor: "^",
    ast.And: "and",
    ast.Or: "or",
}
_MORE_OPERATORS = {"/": ("//",), "^": ("**",), "is": ("==",), "is not": ("!=",), "in": ("==",)}
_METHODS = (("append", "extend"), ("remove", "pop"), ("index", "count"), ("sorted", "reversed"))
_ATOMS = (ast.Name, ast.Constant, ast.Call, ast.Subscript, ast.Attribute, ast.List, ast.ListComp)


class Rewriter:
    def __init__(self, text: Text, material: Material) -> None:
        self._text, self._material = text, material

    def inner(self, node: ast.expr) -> str:
        """Its text, safe to put beside an operator."""
        text = self._text.of(node)
        is_whole = isinstance(node, _ATOMS) or (isinstance(node, ast.Tuple) and text[0] == "(")
        return text if is_whole else f"({text})"

    def of(self, node: ast.expr, parent: ast.AST) -> Iterator[Rewrite]:
        is_callee = isinstance(parent, ast.Call) and parent.func is node
        match node:
            case ast.Compare():
                yield from self._comparison(node)
            case ast.BoolOp(op, operands):
                other = " and " if isinstance(op, ast.Or) else " or "
                yield other.join(map(self._operand, operands)), "condition", 1
                for dropped in operands:
                    rest = (self._operand(each) for each in operands if each is not dropped)
                    yield f" {_SIGNS[type(op)]} ".join(rest), "condition", 2
            case ast.UnaryOp(_, operand):
                yield (
                    self.inner(operand),
                    "condition" if self._is_test(node, parent) else "value",
                    1,
                )
            case ast.BinOp():
                yield from self._arithmetic(node)
            case ast.Constant(value):
                yield from self._constant(node, value)
            case ast.Name(name, ast.Load()):
                yield from self._name(name, is_callee)
            case ast.Attribute(owner, name, ast.Load()):
                yield from ((f"{self.inner(owner)}.{o}", "call", 2) for o in _opposites(name))
                yield from [] if is_callee else [(f"{self._text.of(node)}()", "uncalled", 1)]
            case ast.Subscript(owner, index, ast.Load()):
                yield self.inner(owner), "value", 3
                if not isinstance(index, ast.Slice):
                    yield f"{self.inner(owner)}({self._text.of(index)})", "brackets", 2
                    yield self.inner(index), "value", 3
            case ast.Call():
                yield from self._call(node)
            case ast.JoinedStr():
                yield from ((each, "text", 2) for each in self._material.formats)
            case ast.List([]) | ast.Tuple([]):
                yield "()" if isinstance(node, ast.List) else "[]", "type", 2
            case ast.List([only]) | ast.Tuple([only]):
                yield self.inner(only), "type", 2
        if not is_callee and not isinstance(getattr(node, "ctx", None), ast.Store | ast.Del):
            yield from self._by_role(node, parent)

    def _by_role(self, node: ast.expr, parent: ast.AST) -> Iterator[Rewrite]:
        text, inner, material = self._text.of(node), self.inner(node), self._material
        is_result = isinstance(parent, ast.Return)
        callee = getattr(getattr(parent, "func", None), "id", "")
        if self._is_test(node, parent):
            yield f"not {inner}", "condition", 2
            yield from ((test, "condition", 3) for test in material.tests)
            for name in material.variables:
                if any(re.search(rf"\b{name}\s*\[|\({name}\)", each) for each in (text,)):
                    yield f"{name} and {inner}", "empty", 3
                    yield f"not {name} or {inner}", "empty", 3
            for word in ("and", "or"):
                yield from ((f"{inner} {word} {test}", "condition", 4) for test in material.tests)
            return
        is_bound = callee == "range" or isinstance(parent, ast.Slice | ast.Compare)
        is_index = isinstance(parent, ast.Subscript) and parent.slice is node
        is_stored = isinstance(parent, ast.Assign | ast.AugAssign | ast.Call | ast.For)
        if isinstance(node, ast.Slice | ast.Starred | ast.JoinedStr | ast.FormattedValue):
            return
        if (is_result or is_bound or is_index) and not isinstance(node, ast.Constant | ast.List):
            for step in ("+ 1", "- 1"):
                near = f"{inner} {step}"
                yield near, "one off", 2
        is_looped = isinstance(parent, ast.For)
        if is_result or (isinstance(node, ast.Name) and (is_stored or is_bound) and not is_looped):
            cost = 3 if is_result or not isinstance(parent, ast.Call) else 4
            shapes = ("{}[0]", "{}[1]", "{}[-1]", "len({})", "[{}]", "({},)", "{}[::-1]")
            if not isinstance(node, ast.Constant):
                yield from ((shape.format(inner), "value", cost) for shape in shapes)
                yield from ((f"{kind}({text})", "type", cost) for kind in ("list", "tuple", "int"))
        if isinstance(parent, ast.For | ast.comprehension) and parent.iter is node:
            yield f"list({text})", "copy", 2
            yield from ((f"{shape.format(text)}", "loop", 2) for shape in _LOOPS)
        if is_result or is_bound or is_index or is_stored:
            cost = 2 if is_result else 3 if isinstance(parent, ast.Assign) or is_bound else 4
            idea = "result" if is_result else "value"
            # Where a changed test would do as well, the test is what is wrong.
            yield from (
                (each, idea, cost if each.isalnum() else cost + 1)
                for each in material.results
                if is_result
            )
            yield from ((each, idea, cost + 1 if is_result else cost) for each in material.values)
            if not isinstance(node, ast.Name):
                yield from ((each, idea, cost) for each in material.variables)
                constants = ("0", "True", "False") if is_result else ("0",)
                yield from ((each, idea, cost) for each in constants)

    def _comparison(self, node: ast.Compare) -> Iterator[Rewrite]:
        operands = [self._operand(each) for each in (node.left, *node.comparators)]
        signs = [_SIGNS[type(op)] for op in node.ops]
        for at, sign in enumerate(signs):
            every = ("<", "<=", ">", ">=", "==", "!=") if sign[0] in "<>=!" else ()
            others = (*changes.operators_for(sign), *_MORE_OPERATORS.get(sign, ()), *every)
            for other in dict.fromkeys(others):
                words = [operands[0]]
                for position, operand in enumerate(operands[1:]):
                    words += [other if position == at else signs[position], operand]
                is_edge = {sign, other} in ({"<", "<="}, {">", ">="})
                yield " ".join(words), "equal" if is_edge else "comparison", 1 if is_edge else 2
        match node:
            case ast.Compare(
                left,
                [ast.Eq() | ast.Is()],
                [ast.List([]) | ast.Tuple([]) | ast.Constant(None | "")],
            ):
                yield f"not {self.inner(left)}", "empty test", 1
            case ast.Compare(left, [ast.NotEq()], [ast.List([]) | ast.Tuple([])]):
                yield self.inner(left), "empty test", 1
            case ast.Compare(_, [_, _]):
                yield f"{operands[0]} {signs[0]} {operands[1]}", "condition", 2
                yield f"{operands[1]} {signs[1]} {operands[2]}", "condition", 2

    def _arithmetic(self, node: ast.BinOp) -> Iterator[Rewrite]:
        left, right, sign = self.inner(node.left), self.inner(node.right), _SIGNS.get(type(node.op))
        is_step = right == "1" and sign in ("+", "-")
        for other in (*changes.operators_for(sign or ""), *_MORE_OPERATORS.get(sign or "", ())):
            yield f"({left} {other} {right})", "operator", 2
        yield left, "one off" if is_step else "value", 1 if is_step else 3
        if sign and not is_step:
            yield right, "value", 3
            yield f"({right} {sign} {left})", "order", 2

    def _constant(self, node: ast.expr, value: object) -> Iterator[Rewrite]:
        if isinstance(value, bool):
            yield str(not value), "value", 1
        elif isinstance(value, int | float):
            for other in changes.numbers_near(value):
                yield other, "one off" if abs(float(other) - value) == 1 else "value", 2
        elif isinstance(value, str) and len(value) < 200:
            close = difflib.get_close_matches(value, self._material.texts, n=3, cutoff=0.5)
            short = [each for each in self._material.texts if max(len(each), len(value)) < 6]
            yield from ((repr(each), "text", 1) for each in close)
            yield from ((repr(each), "text", 3) for each in short[:8])

    def _name(self, name: str, is_callee: bool) -> Iterator[Rewrite]:
        material = self._material
        if is_callee:
            others = material.functions[:6] if name in material.functions else _opposites(name)
            is_unknown = name not in material.known
            others = difflib.get_close_matches(name, material.known) if is_unknown else others
            yield from ((other, "call", 2) for other in sorted(others))
        elif name in material.variables or name not in material.known:
            idea, cost = ("name", 2) if name in material.known else ("unknown name", 1)
            yield from ((other, idea, cost) for other in material.variables)
            yield from [(name.title(), idea, 1)] if name in ("true", "false", "none") else []

    def _call(self, node: ast.Call) -> Iterator[Rewrite]:
        callee, given = self._text.of(node.func), [self._text.of(each) for each in node.args]
        named = [ast.unparse(each) for each in node.keywords]

        def call(*arguments: str) -> str:
            return f"{callee}({', '.join(arguments)})"

        for at in range(len(given) - 1):
            yield call(*given[:at], given[at + 1], given[at], *given[at + 2 :], *named), "order", 2
        for at in range(len(given)) if len(given) > 1 else ():
            yield call(*given[:at], *given[at + 1 :], *named), "arguments", 3
        if len(given) == 1:
            yield self.inner(node.args[0]), "value", 3
            yield from (
                [(f"{callee}[{given[0]}]", "brackets", 2)]
                if callee in self._material.variables
                else []
            )
        if callee in self._material.functions or not given:
            yield from ((call(*given, name), "arguments", 3) for name in self._material.variables)
        if callee.endswith(("sort", "sorted")):
            others = [each for each in named if not each.startswith("reverse")]
            yield call(*given, *others, *(["reverse=True"] if others == named else [])), "order", 1
        if isinstance(node.func, ast.Attribute) and not given:
            yield self.inner(node.func.value), "value", 3
        if callee == "input" or "readline" in callee or "line" in names_in(node):
            yield from ((shape.format(call(*given)), "type", 3) for shape in _READINGS)

    def _operand(self, node: ast.expr) -> str:
        is_tight = isinstance(node, ast.BinOp) or (
            isinstance(node, ast.UnaryOp) and not isinstance(node.op, ast.Not)
        )
        return self._text.of(node) if is_tight else self.inner(node)

    @staticmethod
    def _is_test(node: ast.expr, parent: ast.AST) -> bool:
        return getattr(parent, "test", None) is node or node in getattr(parent, "ifs", ())


_LOOPS = ("range(len({}))", "range({})", "enumerate({})", "reversed({})")
_READINGS = ("int({})", "float({})", "{}.strip()", "{}.lower()")


def _opposites(name: str) -> list[str]:
    alike = [other for pair in _METHODS if name in pair for other in pair if other != name]
    return [*changes.opposites_of(name), *alike]
