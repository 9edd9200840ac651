"""Which names in Python code are the library's: those that no binding of the student's explains."""

import ast
import re
from collections.abc import Iterator, Sequence, Set

from grader.languages.python import reach

_FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef, ast.Lambda)
_COMPREHENSIONS = (ast.ListComp, ast.SetComp, ast.DictComp, ast.GeneratorExp)
# These reach the library through a text.
_BY_TEXT = {"__import__", "import_module", "getattr", "eval", "exec", "attrgetter", "methodcaller"}
_NAMESPACES = {"__builtins__", "__dict__", "globals", "modules", "vars"}


def own_attributes(nodes: Sequence[ast.AST]) -> set[str]:
    """What the student's classes define, if the class is ever used."""
    used = {n.id for n in nodes if isinstance(n, ast.Name)}
    used |= {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    found = {n.attr for n in nodes if isinstance(n, ast.Attribute) and isinstance(n.ctx, ast.Store)}
    classes = [node for node in nodes if isinstance(node, ast.ClassDef)]
    for node in classes:
        methods = [each for each in node.body if isinstance(each, ast.FunctionDef)]
        # A class may be all that is asked for, and then only its own methods use it.
        if node.name in used or len(methods) > 1:
            found |= set(_bound(node))
    return found


def library_uses(
    tree: ast.Module, constants: reach.Constants, attributes: Set[str], own: Set[str]
) -> Iterator[tuple[str, int]]:
    """Each name with its line. `own` holds the student's modules and all that those define."""
    variables, callables = _globals(tree, constants, own)
    pending: list[tuple[ast.AST, tuple[Set[str], ...], bool]] = [(tree, (), False)]
    while pending:
        node, scopes, is_called = pending.pop()
        match node:
            case ast.Name(name, ast.Load()) if not any(name in scope for scope in scopes):
                since = (callables if is_called else variables).get(name)
                if since is None or (since > node.lineno and is_called and not scopes):
                    yield name, node.lineno
            case ast.Attribute(ast.Name(module) | ast.Attribute(attr=module)) if module in own:
                if node.attr not in own and node.attr not in attributes:
                    yield node.attr, node.lineno
            case ast.Attribute(attr=name) if name not in attributes:
                yield name, node.lineno
            case ast.alias(name) | ast.ImportFrom(module=str(name)) if name not in own:
                yield from ((part, node.lineno) for part in {name, *name.split(".")} - own)
        yield from ((word, getattr(node, "lineno", 1)) for word in _named_in_text(node))
        if isinstance(node, (*_FUNCTIONS, *_COMPREHENSIONS)) and len(scopes) < 30:
            # Default values are worked out before the parameters exist.
            defaults = node.args.defaults if isinstance(node, _FUNCTIONS) else []
            pending += [(each, scopes, False) for each in defaults]
            scopes = (*scopes, set(_bound(node)))
        called = node.func if isinstance(node, ast.Call) else None
        pending += [(child, scopes, child is called) for child in ast.iter_child_nodes(node)]


def _globals(
    tree: ast.Module, constants: reach.Constants, own: Set[str]
) -> tuple[dict[str, int], dict[str, int]]:
    """From which line on each name is the student's as a value, and as something to call."""
    variables: dict[str, int] = {}
    callables: dict[str, int] = {}
    deleted = set()
    for node in reach.live(tree, constants):
        if isinstance(node, ast.Global):
            variables |= dict.fromkeys(node.names, 0)
        elif isinstance(node, ast.Name) and isinstance(node.ctx, ast.Del):
            deleted.add(node.id)
    running = [n.lineno for n in tree.body if isinstance(n, ast.Expr | ast.If | ast.Try)]
    for statement in tree.body:
        for name in _bound(ast.Module([statement], []), constants):
            variables.setdefault(name, statement.lineno)
            plain = isinstance(statement, ast.Assign) and isinstance(statement.value, ast.Constant)
            # What is defined after the program has run shadows nothing, unless nothing runs it.
            late = _runs_a_program(tree, running) and statement.lineno > running[-1]
            if not (plain or late):
                callables.setdefault(name, statement.lineno)
        match statement:
            case ast.Assign([ast.Name(name)], ast.Name(source)) if name == source:
                deleted.add(name)
            case ast.ImportFrom(names=[ast.alias("*")]):
                variables |= dict.fromkeys(own, 0)
                callables |= dict.fromkeys(own, 0)
    for name in deleted:
        callables.pop(name, None)
    return variables, callables


def _runs_a_program(tree: ast.Module, running: Sequence[int]) -> bool:
    return len(running) > (0 if ast.get_docstring(tree, clean=False) is None else 1)


def _bound(scope: ast.AST, constants: reach.Constants | None = None) -> Iterator[str]:
    """The names that are bound directly in this scope. With `constants`, by code that can run."""
    can_run = None if constants is None else set(reach.live(scope, constants))
    pending = list(ast.iter_child_nodes(scope))
    while pending:
        node = pending.pop()
        match node:
            case _ if can_run is not None and node not in can_run:
                continue
            case ast.FunctionDef(name) | ast.AsyncFunctionDef(name) | ast.ClassDef(name):
                yield name
                continue
            case ast.Name(name, ast.Store()) | ast.arg(name) | ast.ExceptHandler(name=str(name)):
                yield name
            case ast.alias(name, other):
                yield other or name.partition(".")[0]
        if not isinstance(node, (ast.Lambda, *_COMPREHENSIONS)):
            pending += ast.iter_child_nodes(node)


def _named_in_text(node: ast.AST) -> list[str]:
    texts: list[ast.expr] = []
    match node:
        case ast.Call(ast.Name(name) | ast.Attribute(attr=name), given) if name in _BY_TEXT:
            texts = given[1:2] if name == "getattr" else given[:1]
        case ast.Subscript(holder, key):
            holder = holder.func if isinstance(holder, ast.Call) else holder
            named = getattr(holder, "id", getattr(holder, "attr", ""))
            texts = [key] if named in _NAMESPACES else []
    return [word for text in texts for word in re.findall(r"\w+", _joined(text))]


def _joined(text: ast.expr) -> str:
    """The constant pieces of a text, as in "sor" + "ted"."""
    pieces = [node for node in ast.walk(text) if isinstance(node, ast.Constant)]
    pieces.sort(key=lambda piece: (piece.lineno, piece.col_offset))
    return "".join(piece.value for piece in pieces if isinstance(piece.value, str))
