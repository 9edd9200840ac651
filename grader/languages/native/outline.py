"""Facts about C or C++ source, from the syntax tree of its preprocessed text."""

import re
from collections import defaultdict
from collections.abc import Sequence

from tree_sitter import Node

from grader.languages.braces import spell
from grader.languages.native import reliance
from grader.languages.native.library import CONTAINERS, FACTORIES
from grader.languages.native.names import Names
from grader.languages.native.preprocess import ASSERT_SWITCHED_OFF, Unit
from grader.languages.native.syntax import (
    NAMED_TYPES,
    NAMES,
    callee,
    constants_of,
    declared_name,
    declares,
    parameter_list,
)
from grader.languages.trees import body_lines, field_text, parse, require_small, text_of, walk
from grader.model.outline import Function, Outline, Position
from grader.model.source import Source

_MOST_SEARCHED_LINES = 1000


def read(grammar: str, units: Sequence[Unit], source: Source) -> Outline:
    roots = [parse(grammar, unit.text.encode(errors="replace")) for unit in units]
    require_small(roots, source.main)
    lines = {path: text.split("\n") for path, text in source.files.items()}
    nodes: list[Node] = []
    parts: list[tuple[str, Node]] = []
    # A header's functions are in every unit that includes it.
    functions: dict[tuple[str, Position, int], Function] = {}
    for root, unit in zip(roots, units, strict=True):
        own = list(walk(root))
        definitions = [
            (name, node)
            for node in own
            if node.type == "function_definition" and node.child_by_field_name("body")
            if (name := declared_name(node))
        ]
        nodes += own
        parts += [*definitions, *_globals(own), *_classes(own)]
        # Each part is walked whole, so what is nested counts once for each level.
        require_small([node for _, node in parts], source.main)
        aliases = _aliases(own)
        for name, node in definitions:
            function = _function(name, node, unit.positions, lines, aliases)
            functions[name, function.position, node.start_point[1]] = function
    names = {name for name, _, _ in functions}
    uses = [
        use
        for root, unit in zip(roots, units, strict=True)
        for use in Names(root, names).library_uses(unit.positions)
    ]
    constants = constants_of(nodes)
    mentions: dict[str, set[str]] = defaultdict(set)
    for name, node in parts:
        mentions[name] |= {text_of(each) for each in walk(node, constants) if each.type in NAMES}
    defined = list(functions.values())
    # These are called without being named.
    mentions["main"] |= {f.name for f in defined if f.name.startswith(("operator", "~"))}
    classes = [
        use._replace(name=FACTORIES.get(use.name, use.name)) for use, is_class in uses if is_class
    ]
    return Outline(
        defined,
        mentions,
        reliance.graph(nodes, parts, defined, mentions, constants),
        [use for use, _ in uses],
        classes,
        [use for use in classes if use.name in CONTAINERS],
        asserts_off=any(use.name == ASSERT_SWITCHED_OFF for use, _ in uses)
        or any(function.name == "assert" for function in defined),
    )


def _has_comment(line: str) -> bool:
    return re.search(r"//|/\*|\*/", re.sub(r'"(?:\\.|[^"\\])*"', "", line[:2000])) is not None


def _globals(nodes: Sequence[Node]) -> list[tuple[str, Node]]:
    return [
        (declared_name(part) or "", part)
        for holder in nodes
        if holder.type in ("translation_unit", "declaration_list")
        for node in holder.named_children
        for part in node.children_by_field_name("declarator")
        if part.type == "init_declarator"
    ]


def _classes(nodes: Sequence[Node]) -> list[tuple[str, Node]]:
    named = (node for node in nodes if node.type in NAMED_TYPES)
    return [(field_text(node, "name"), node) for node in named]


def _function(
    name: str,
    node: Node,
    positions: Sequence[Position],
    lines: dict[str, list[str]],
    aliases: dict[str, str],
) -> Function:
    body = node.child_by_field_name("body") or node
    statements = body.named_children
    closing = positions[body.end_point[0]]
    position = positions[node.start_point[0]]
    whole = node.parent if node.parent and node.parent.type == "template_declaration" else node
    above = max(0, positions[whole.start_point[0]].line - 2)
    written = lines[position.file][above : closing.line][:_MOST_SEARCHED_LINES]
    signature = parameter_list(node) or body
    parameters = [
        (declared_name(each) or "", _type(each, aliases)) for each in signature.named_children
    ]
    calls = [inner for inner in walk(body) if inner.type == "call_expression"]
    return Function(
        name,
        position,
        body_lines=body_lines(body, statements, lambda row: positions[row].line),
        parameters=[parameter for parameter in parameters if parameter != ("", "void")],
        returns=_type(node, aliases),
        commented=any(map(_has_comment, written)),
        statements=[
            (spell(text_of(s)), positions[s.start_point[0]]) for s in statements if _acts(s)
        ],
        asserts=any(callee(call) == "assert" for call in calls),
        exercises={callee(call) for call in calls if not text_of(call).endswith("()")},
        is_stub=not calls
        and all(each.type == "return_statement" for each in statements)
        and not any(each.type in ("identifier", "this") for each in walk(body)),
    )


def _acts(statement: Node) -> bool:
    """Prototypes and `using` lines do nothing, so they may stand before a first statement."""
    declarator = statement.child_by_field_name("declarator")
    prototype = declarator is not None and declarator.type == "function_declarator"
    return not prototype and statement.type != "using_declaration" and text_of(statement) != ";"


def _type(node: Node, aliases: dict[str, str]) -> str:
    """The declared type. A constant, or a reference to one, is as good as a copy."""
    kind = node.child_by_field_name("type")
    declarator = node.child_by_field_name("declarator")
    if declarator is not None:
        trailing = [n for n in declarator.named_children if n.type == "trailing_return_type"]
        kind = trailing[0].named_children[0] if trailing else kind
    name = spell(text_of(kind)).removeprefix("::").removeprefix("std::")
    name = aliases.get(name, name)
    constant = any(text_of(child) == "const" for child in node.children)
    shape = declarator.type if declarator else ""
    if "pointer" in shape or "array" in shape:
        return f"{name}*"
    return f"{name}&" if "reference" in shape and not constant else name


def _aliases(nodes: list[Node]) -> dict[str, str]:
    """What each of the student's `using` and `typedef` names stands for."""
    aliases: dict[str, str] = {}
    for node in nodes:
        if node.type in ("type_definition", "alias_declaration"):
            target = field_text(node, "type")
            target = spell(re.sub(r"\bconst\b(.*)&|\bconst\b", r"\1", target)).removeprefix("std::")
            aliases |= dict.fromkeys(declares(node), aliases.get(target, target))
    return aliases
