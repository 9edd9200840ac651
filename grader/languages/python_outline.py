"""Facts about Python source, from its syntax tree."""

import ast
import io
import keyword
import sys
import tokenize
import warnings
from collections import defaultdict
from collections.abc import Iterator

from grader.model.assignment import Source
from grader.model.outline import Function, Outline, Place, Use

_Def = ast.FunctionDef | ast.AsyncFunctionDef


def read(source: Source) -> Outline:
    """Only for source that has compiled in the sandbox, so parsing it here is safe."""
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        tree = ast.parse(source.text)
    lines = source.text.split("\n")
    tokens = list(tokenize.generate_tokens(io.StringIO(source.text + "\n").readline))
    comments = _comment_lines(tokens, tree)
    keywords = [
        Use(t.string, Place(source.main, t.start[0]))
        for t in tokens
        if t.type == tokenize.NAME and keyword.iskeyword(t.string)
    ]
    nodes = list(ast.walk(tree))
    defs = sorted((n for n in nodes if isinstance(n, _Def)), key=lambda node: node.lineno)
    mentions: dict[str, set[str]] = defaultdict(set)
    relies_on: dict[str, set[str]] = defaultdict(set)
    for name, node in _named_parts(tree, defs):
        mentions[name] |= set(_names(node, everything=True))
        relies_on[name] |= set(_names(node, everything=False))
    return Outline(
        [_function(node, source.main, lines, comments) for node in defs],
        mentions,
        relies_on,
        [*_library_names(nodes, source.main), *keywords],
        library_classes=[],
    )


def spell(statement: str) -> str:
    return "".join(statement.replace("'", '"').split())


def _function(node: _Def, file: str, lines: list[str], comments: set[int]) -> Function:
    arguments = [*node.args.posonlyargs, *node.args.args, *node.args.kwonlyargs]
    inside = list(ast.walk(node))
    calls = [call for call in inside if isinstance(call, ast.Call) and (call.args or call.keywords)]
    return Function(
        node.name,
        Place(file, node.lineno),
        body_lines=(node.end_lineno or 0) - node.body[0].lineno + 1,
        parameters=[(each.arg, _text(each.annotation, lines)) for each in arguments],
        returns=_text(node.returns, lines),
        commented=not comments.isdisjoint(_surroundings(node, lines)),
        statements=[
            (spell(_text(statement, lines)), Place(file, statement.lineno))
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
    )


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


def _comment_lines(tokens: list[tokenize.TokenInfo], tree: ast.Module) -> set[int]:
    """Lines with a comment, and the last line of each string that stands as a statement."""
    found = {token.start[0] for token in tokens if token.type == tokenize.COMMENT}
    strings = (node for node in ast.walk(tree) if isinstance(node, ast.stmt) and _is_string(node))
    return found | {node.end_lineno or node.lineno for node in strings}


def _is_string(node: ast.stmt) -> bool:
    match node:
        case ast.Expr(value=ast.Constant(value=str()) | ast.JoinedStr()):
            return True
    return False


def _named_parts(tree: ast.Module, defs: list[_Def]) -> Iterator[tuple[str, ast.AST]]:
    """Functions, and the classes and globals through which one may reach another."""
    yield from ((node.name, node) for node in defs)
    for node in tree.body:
        match node:
            case ast.ClassDef(name=name):
                yield name, node
            case ast.Assign(targets=[ast.Name(id=name)]) | ast.AnnAssign(target=ast.Name(id=name)):
                yield name, node


def _names(root: ast.AST, everything: bool) -> Iterator[str]:
    pending = [root]
    while pending:
        node = pending.pop()
        if isinstance(node, ast.Name) and isinstance(node.ctx, ast.Load):
            yield node.id
        elif isinstance(node, ast.Attribute):
            yield node.attr
        if everything or not isinstance(node, ast.Assert):
            pending += ast.iter_child_nodes(node)


def _library_names(nodes: list[ast.AST], file: str) -> Iterator[Use]:
    own = {node.name for node in nodes if isinstance(node, _Def | ast.ClassDef)}
    own |= {node.arg for node in nodes if isinstance(node, ast.arg)}
    own |= {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Store)}
    for node in nodes:
        match node:
            case ast.Name(id=name) | ast.Attribute(attr=name) if name not in own:
                yield Use(sys.intern(name), Place(file, node.lineno))
            case ast.alias(name=name) | ast.ImportFrom(module=str(name)):
                yield Use(name, Place(file, node.lineno))
