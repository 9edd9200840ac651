"""Facts about C++ source, from the syntax tree of its preprocessed text."""

import re
from collections import defaultdict
from collections.abc import Iterator

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from grader.languages import cpp_reliance
from grader.languages.cpp_library import CLASSES, FACTORIES, NOT_CLASSES
from grader.languages.cpp_syntax import (
    NAMED_TYPES,
    NAMES,
    callee,
    declared_name,
    declares,
    text_of,
    walk,
)
from grader.model.assignment import Source
from grader.model.outline import Function, Outline, Place, TooComplexError, Use

_MOST_NODES = 200_000
_TYPE_WORDS = ("primitive_type", "auto")
_MARKER = re.compile(r'# (\d+) "(?:\./)?(.*)"[ \d]*$')


def read(expanded: str, source: Source) -> Outline:
    text, places = _own_lines(expanded, source)
    root = (
        Parser(Language(tree_sitter_cpp.language())).parse(text.encode(errors="replace")).root_node
    )
    nodes = list(walk(root))
    definitions = [
        (name, node)
        for node in nodes
        if node.type == "function_definition" and node.child_by_field_name("body")
        if (name := declared_name(node))
    ]
    globals_ = [
        (declared_name(part) or "", part)
        for node in root.named_children
        for part in node.children_by_field_name("declarator")
        if part.type == "init_declarator"
    ]
    classes = [
        (text_of(node.child_by_field_name("name")), node)
        for node in nodes
        if node.type in NAMED_TYPES
    ]
    parts = [*definitions, *globals_, *classes]
    # Each part is walked whole, so what is nested counts once for each level.
    if sum(node.descendant_count for _, node in parts) > _MOST_NODES:
        raise TooComplexError(
            f"{source.main} is too large or too deeply nested to check its rules."
        )
    mentions: dict[str, set[str]] = defaultdict(set)
    aliases = _aliases(nodes)
    functions = [_function(name, node, places, source, aliases) for name, node in definitions]
    for name, node in parts:
        mentions[name] |= {text_of(inner) for inner in walk(node) if inner.type in NAMES}
    uses = list(_library_uses(nodes, places))
    return Outline(
        functions,
        mentions,
        cpp_reliance.graph(root, parts, functions, mentions),
        [use for use, _ in uses],
        [
            use._replace(name=FACTORIES.get(use.name, use.name))
            for use, is_class in uses
            if is_class
        ],
    )


def spell(statement: str) -> str:
    # `\?` and `?` are the same character, and `not` and `!` the same operator.
    return "".join(re.sub(r"\bnot\b", "!", statement).replace("\\?", "?").split())


def _own_lines(expanded: str, source: Source) -> tuple[str, list[Place]]:
    """The lines that the student wrote, and where each came from."""
    lines, places = [], []
    file, number = source.main, 1
    for line in expanded.split("\n"):
        if marker := _MARKER.match(line):
            # The compiler escapes some characters of a name; only the main file's can have them.
            known = marker[2] in source.files or marker[2].startswith(("<", "/"))
            file, number = marker[2] if known else source.main, int(marker[1])
            continue
        if file in source.files:
            lines.append("" if line.startswith("#") else line)
            places.append(Place(file, number))
        number += 1
    return "\n".join(lines), [*places, Place(source.main, number)]


def _function(
    name: str, node: Node, places: list[Place], source: Source, aliases: dict[str, str]
) -> Function:
    body = node.child_by_field_name("body") or node
    statements = body.named_children
    opening, closing = places[body.start_point[0]], places[body.end_point[0]]
    # A line with an outer brace counts only if it holds a statement too.
    first = min([opening.line + 1, *(places[s.start_point[0]].line for s in statements[:1])])
    last = max([closing.line - 1, *(places[s.end_point[0]].line for s in statements[-1:])])
    place = places[node.start_point[0]]
    written = source.files[place.file].split("\n")[max(0, place.line - 2) : closing.line]
    signature = next((n for n in walk(node) if n.type == "parameter_list"), body)
    parameters = [
        (declared_name(each) or "", _type(each, aliases)) for each in signature.named_children
    ]
    calls = [inner for inner in walk(body) if inner.type == "call_expression"]
    return Function(
        name,
        place,
        body_lines=last - first + 1,
        parameters=[parameter for parameter in parameters if parameter != ("", "void")],
        returns=_type(node, aliases),
        commented=any("//" in line or "/*" in line or "*/" in line for line in written),
        statements=[(spell(text_of(s)), places[s.start_point[0]]) for s in statements if _acts(s)],
        asserts=any(callee(call) == "assert" for call in calls),
        exercises={callee(call) for call in calls if not text_of(call).endswith("()")},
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
            target = text_of(node.child_by_field_name("type"))
            target = spell(re.sub(r"\bconst\b(.*)&|\bconst\b", r"\1", target)).removeprefix("std::")
            aliases |= dict.fromkeys(declares(node), aliases.get(target, target))
    return aliases


def _library_uses(nodes: list[Node], places: list[Place]) -> Iterator[tuple[Use, bool]]:
    """Each keyword and name that the student did not define, and whether it is a class."""
    own = {name for node in nodes for name in declares(node)}
    shadowed = (own & CLASSES) - _own_templates(nodes)
    # Like an #include, `using std::vector;` alone uses nothing.
    idle = {inner.id for node in nodes if node.type == "using_declaration" for inner in walk(node)}
    for node in (node for node in nodes if node.id not in idle):
        place = places[node.start_point[0]]
        named = node
        for token in node.children:
            if token.type in _TYPE_WORDS or (not token.is_named and token.type.isidentifier()):
                yield Use(text_of(token), places[token.start_point[0]]), False
        if (
            node.type == "qualified_identifier"
            and text_of(node.child_by_field_name("scope")) == "std"
        ):
            # `std::list` is the library's even beside a variable named `list`.
            named = next((n for n in walk(node) if n.type in NAMES), node)
            if text_of(named) not in own:
                continue
        elif node.type in ("template_type", "template_function"):
            named = node.child_by_field_name("name") or node
            if text_of(named) not in shadowed:
                continue
        elif node.type not in ("identifier", "type_identifier") or text_of(node) in own:
            continue
        name = text_of(named)
        # In `int most(INT_MAX);` the parser takes a library macro for a type.
        unknown_type = named.type == "type_identifier" and name.islower() and name[-2:] != "_t"
        is_class = (
            name in CLASSES or name in FACTORIES or (unknown_type and name not in NOT_CLASSES)
        )
        yield Use(name, place), is_class


def _own_templates(nodes: list[Node]) -> set[str]:
    templates = (node for node in nodes if node.type == "template_declaration")
    return {name for node in templates for part in node.named_children for name in declares(part)}
