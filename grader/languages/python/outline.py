"""Facts about Python source, from its syntax tree."""

import ast
import io
import keyword
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Iterator

from grader.languages.python import names, reach
from grader.model.outline import Function, Outline, Position, Use
from grader.model.source import Source

_Def = ast.FunctionDef | ast.AsyncFunctionDef


def read(source: Source) -> Outline:
    """Only for source that has compiled in the sandbox, so parsing it here is safe."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        trees = {path: ast.parse(text) for path, text in source.files.items()}
    nodes = {path: list(ast.walk(tree)) for path, tree in trees.items()}
    attributes = names.own_attributes([node for each in nodes.values() for node in each])
    own = {part for path in trees for part in path.removesuffix(".py").split("/")}
    own |= {name for path in trees if path != source.main for name, _ in _top_level(trees[path])}
    functions: list[Function] = []
    uses: list[Use] = []
    mentions: dict[str, set[str]] = defaultdict(set)
    relies_on: dict[str, set[str]] = defaultdict(set)
    for path, tree in trees.items():
        text, constants = source.files[path], reach.constants_of(tree, nodes[path])
        tokens = list(tokenize.generate_tokens(io.StringIO(text + "\n").readline))
        lines, comments = text.split("\n"), _comment_lines(tokens, nodes[path])
        defs = _definitions(tree, nodes[path])
        functions += [_function(node, path, lines, comments) for node in defs]
        for name, node in (*((each.name, each) for each in defs), *_top_level(tree)):
            mentions[name] |= reach.names(node, constants)
            relies_on[name] |= reach.names(node, constants, asserts=False)
        found = [*names.library_uses(tree, constants, attributes, own), *_keywords(tokens)]
        uses += [Use(name, Position(path, line)) for name, line in found]
    by_name = {function.name: function for function in functions}
    for name, original in (pair for each in nodes.values() for pair in _aliases(each)):
        mentions[name].add(original)
        relies_on[name].add(original)
        if original in by_name and name not in by_name:
            functions.append(by_name[original]._replace(name=name, is_alias=True))
    return Outline(functions, mentions, relies_on, uses)


def spell(statement: str) -> str:
    return "".join(statement.replace("'", '"').split())


def _function(node: _Def, file: str, lines: list[str], comments: set[int]) -> Function:
    arguments = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]
    inside = list(ast.walk(node))
    if node.col_offset and arguments and arguments[0].arg in ("self", "cls"):
        del arguments[0]
    calls = [call for call in inside if isinstance(call, ast.Call) and (call.args or call.keywords)]
    return Function(
        node.name,
        Position(file, node.lineno),
        body_lines=(node.end_lineno or 0) - node.body[0].lineno + 1,
        parameters=[(each.arg, _text(each.annotation, lines)) for each in arguments],
        returns=_text(node.returns, lines),
        commented=not comments.isdisjoint(_surroundings(node, lines)),
        statements=[
            (spell(_text(statement, lines)), Position(file, statement.lineno))
            for statement in node.body
            if not _is_string(statement)
        ],
        asserts=any(isinstance(each, ast.Assert) for each in inside),
        exercises={
            part.attr if isinstance(part, ast.Attribute) else part.id
            for call in calls
            for part in (call.func, *call.args)
            if isinstance(part, ast.Name | ast.Attribute)
        },
        is_stub=all(map(_stands_in, node.body)),
        is_inner=node.col_offset > 0,
    )


def _stands_in(statement: ast.stmt) -> bool:
    """Whether it works nothing out: it prints, raises, or hands on a value as it is."""
    match statement:
        case ast.Pass() | ast.Raise() | ast.Assert(ast.Constant()):
            return True
        case ast.Expr(ast.Call(ast.Name("print"), shown)):
            return not any(isinstance(part, ast.Call) for each in shown for part in ast.walk(each))
        case ast.Expr() | ast.Return() | ast.Assign() | ast.AnnAssign():
            targets = [*getattr(statement, "targets", ()), getattr(statement, "target", None)]
            if not all(isinstance(target, ast.Name | None) for target in targets):
                return False
            if statement.value is None or isinstance(statement.value, ast.Name):
                return True
            parts = list(ast.walk(statement.value))
            named = {part.id for part in parts if isinstance(part, ast.Name)}
            return named <= {"bool", "int", "list", "str"}
    return False


def _text(node: ast.expr | ast.stmt | None, lines: list[str]) -> str:
    if node is None:
        return ""
    span = [line.encode() for line in lines[node.lineno - 1 : node.end_lineno]]
    span[-1] = span[-1][: node.end_col_offset]
    span[0] = span[0][node.col_offset :]
    return b"\n".join(span).decode(errors="replace")


def _surroundings(node: _Def, lines: list[str]) -> range:
    """From the last written line above a function to the indented comments that end it."""
    first = min([node.lineno, *(decorator.lineno for decorator in node.decorator_list)]) - 1
    while first > 0 and not lines[first - 1].strip():
        first -= 1
    if first > 0 and not lines[first - 1].strip().startswith("#"):
        first += not lines[first - 1].rstrip().endswith(("'", '"'))
    last = node.end_lineno or node.lineno
    while last < len(lines) and lines[last][:1] in (" ", "\t") and lines[last].strip()[:1] == "#":
        last += 1
    return range(first, last + 1)


def _keywords(tokens: list[tokenize.TokenInfo]) -> Iterator[tuple[str, int]]:
    for token in tokens:
        if token.type == tokenize.NAME and keyword.iskeyword(token.string):
            yield token.string, token.start[0]


def _comment_lines(tokens: list[tokenize.TokenInfo], nodes: list[ast.AST]) -> set[int]:
    """Lines with a comment, and the last line of each string that stands as a statement."""
    found = {token.start[0] for token in tokens if token.type == tokenize.COMMENT}
    strings = (node for node in nodes if isinstance(node, ast.stmt) and _is_string(node))
    return found | {node.end_lineno or node.lineno for node in strings}


def _is_string(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(value=ast.Constant(value=str()) | ast.JoinedStr()):
            return True
    return False


def _definitions(tree: ast.Module, nodes: list[ast.AST]) -> list[_Def]:
    """Of two plain functions with one name, the later replaces the earlier."""
    plain = [node for node in tree.body if isinstance(node, _Def)]
    replaced = set(plain) - set({node.name: node for node in plain}.values())
    defs = [node for node in nodes if isinstance(node, _Def) and node not in replaced]
    return sorted(defs, key=lambda node: node.lineno)


def _top_level(tree: ast.Module) -> Iterator[tuple[str, ast.AST]]:
    """Functions, and the classes and globals through which one may reach another."""
    for node in tree.body:
        match node:
            case ast.ClassDef(name=name):
                yield name, node
            case ast.FunctionDef(name=name):
                yield name, ast.Pass()
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                yield name, node


def _aliases(nodes: list[ast.AST]) -> Iterator[tuple[str, str]]:
    for node in nodes:
        match node:
            case ast.alias(original, str(name)):
                yield name, original
            case ast.Assign([ast.Name(name)], ast.Name(original) | ast.Attribute(attr=original)):
                if node.col_offset == 0:
                    yield name, original
