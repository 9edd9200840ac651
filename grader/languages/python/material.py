"""What an edit can be made of: a function's own expressions, and the reference's in its terms."""

import ast
import builtins
import itertools
import re
from collections.abc import Iterator, Sequence

from grader.languages.python.text import Text, is_remark, names_in, own_nodes, parameters, variables

# More than this would be the reference's solution, and no repair of the student's.
_MOST_NODES = 7
_MOST_RENAMINGS = 8
_MOST_EACH = 30
_VALUES = (ast.Call, ast.Subscript, ast.BinOp, ast.List, ast.Attribute, ast.ListComp)
_TESTS = (ast.Compare, ast.BoolOp)
_STEPS = (ast.Assign, ast.AugAssign, ast.Expr)


class Material:
    def __init__(self, text: Text, scope: ast.AST, reference: Text | None) -> None:
        self.parameters = [name for name in parameters(scope) if name != "self"]
        self.variables = [name for name in variables(scope) if name != "self"][:12]
        top = (getattr(each, "name", "") for each in text.tree.body)
        imported = (n.asname or n.name for n in ast.walk(text.tree) if isinstance(n, ast.alias))
        self.functions = [name for name in top if name]
        self.known = {*variables(scope), *variables(text.tree), *self.functions, *imported}
        self.known |= set(dir(builtins))
        own = [(node, [ast.unparse(node)]) for node in _pieces(scope)]
        theirs = list(self._borrowed(scope, reference)) if reference else []

        def pick(among: Sequence[tuple[ast.AST, list[str]]], *kinds: type) -> list[str]:
            found = (text for node, texts in among if isinstance(node, kinds) for text in texts)
            return list(dict.fromkeys(found))[:_MOST_EACH]

        self.values = list(dict.fromkeys([*pick(theirs, *_VALUES), *pick(own, *_VALUES)]))
        self.tests = pick(theirs, *_TESTS)
        self.steps = pick(theirs, *_STEPS)
        self.texts = _texts(reference) if reference else []
        self.formats = pick(theirs, ast.JoinedStr)
        returned = [*pick(theirs, ast.Return), *pick(own, ast.Return)]
        self.results = list(
            dict.fromkeys(each[7:] for each in returned if each[7:] not in ("", "None"))
        )

    def _borrowed(self, scope: ast.AST, reference: Text) -> Iterator[tuple[ast.AST, list[str]]]:
        scopes = [n for n in ast.walk(reference.tree) if isinstance(n, ast.FunctionDef)]
        twins = [each for each in scopes if each.name == getattr(scope, "name", "")]
        constants = {
            each.targets[0].id: ast.unparse(each.value)
            for each in reference.tree.body
            if isinstance(each, ast.Assign) and isinstance(each.value, ast.Constant)
            if isinstance(each.targets[0], ast.Name)
        }
        everywhere: list[ast.AST] = [*scopes, reference.tree]
        for other in twins or everywhere:
            fixed = dict(zip(parameters(other), parameters(scope), strict=False)) if twins else {}
            theirs = set(variables(other))
            for node in _pieces(other):
                names = [name for name in names_in(node) if name not in {**constants, **fixed}]
                free = [name for name in names if name in theirs]
                if len(free) > 2 or not self.known.issuperset(set(names) - theirs):
                    continue
                others = [name for name in self.variables if name not in fixed.values()]
                choices = itertools.islice(
                    itertools.permutations(others, len(free)), _MOST_RENAMINGS
                )
                maps = [{**constants, **fixed, **dict(zip(free, c, strict=True))} for c in choices]
                yield node, [_renamed(ast.unparse(node), names_in(node), each) for each in maps]


def _pieces(scope: ast.AST) -> Iterator[ast.AST]:
    called = {id(node.func) for node in own_nodes(scope) if isinstance(node, ast.Call)}
    for node in own_nodes(scope):
        if isinstance(node, (*_VALUES, *_TESTS, *_STEPS, ast.Return, ast.JoinedStr)):
            size = sum(isinstance(each, ast.expr) for each in ast.walk(node))
            is_idle = id(node) in called or (isinstance(node, ast.stmt) and is_remark(node))
            # A value that is moved must not print or read on the way.
            acts = isinstance(node, ast.Call) and ast.unparse(node.func) in (
                "print",
                "input",
                "main",
            )
            if size <= _MOST_NODES and not (is_idle or acts):
                yield node


def _texts(reference: Text) -> list[str]:
    nodes = list(ast.walk(reference.tree))
    remarks = {id(n.value) for n in nodes if isinstance(n, ast.Expr)}
    found = (n.value for n in nodes if isinstance(n, ast.Constant) and id(n) not in remarks)
    return list(dict.fromkeys(each for each in found if isinstance(each, str)))


def _renamed(text: str, names: Sequence[str], new: dict[str, str]) -> str:
    def rename(word: re.Match[str]) -> str:
        return new.get(word[0], word[0]) if word[0] in names else word[0]

    return re.sub(r"(?<![\w.'])\w+", rename, text)
