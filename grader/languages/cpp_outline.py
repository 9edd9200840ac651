"""Facts about C++ source, from the syntax tree of its preprocessed text."""

import re
from collections import defaultdict
from collections.abc import Iterator

import tree_sitter_cpp
from tree_sitter import Language, Node, Parser

from grader.languages.cpp_library import CLASSES, FACTORIES, NOT_CLASSES
from grader.model.assignment import Source
from grader.model.outline import Function, Outline, Place, Use

_MARKER = re.compile(r'# (\d+) "(?:\./)?(.*)"[ \d]*$')
_NAMES = ("identifier", "field_identifier", "type_identifier")
_NAMED_TYPES = ("struct_specifier", "class_specifier", "enum_specifier", "union_specifier")
_TYPE_PARAMETERS = ("type_parameter_declaration", "optional_type_parameter_declaration")


def read(expanded: str, source: Source) -> Outline:
    text, places = _own_lines(expanded, source)
    root = (
        Parser(Language(tree_sitter_cpp.language())).parse(text.encode(errors="replace")).root_node
    )
    nodes = list(_walk(root))
    definitions = [
        (name, node)
        for node in nodes
        if node.type == "function_definition" and node.child_by_field_name("body")
        if (name := _declared_name(node))
    ]
    globals_ = [
        (_declared_name(part) or "", part)
        for node in root.named_children
        for part in node.children_by_field_name("declarator")
        if part.type == "init_declarator"
    ]
    classes = [
        (_text(node.child_by_field_name("name")), node)
        for node in nodes
        if node.type in _NAMED_TYPES
    ]
    mentions: dict[str, set[str]] = defaultdict(set)
    relies_on: dict[str, set[str]] = defaultdict(set)
    aliases = _aliases(nodes)
    functions = [_function(name, node, places, source, aliases) for name, node in definitions]
    predicates = {function.name for function in functions if _is_predicate(function)}
    for name, node in (*definitions, *globals_, *classes):
        mentions[name] |= {_text(inner) for inner in _walk(node) if inner.type in _NAMES}
        relies_on[name] |= set(_relied_on(node, predicates))
    uses = list(_library_uses(nodes, places))
    return Outline(
        functions,
        mentions,
        relies_on,
        [use for use, _ in uses],
        [
            use._replace(name=FACTORIES.get(use.name, use.name))
            for use, is_class in uses
            if is_class
        ],
    )


def spell(statement: str) -> str:
    # `\?` and `?` are the same character.
    return "".join(statement.replace("\\?", "?").split())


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
    signature = next((n for n in _walk(node) if n.type == "parameter_list"), body)
    parameters = [
        (_declared_name(each) or "", _type(each, aliases)) for each in signature.named_children
    ]
    calls = [inner for inner in _walk(body) if inner.type == "call_expression"]
    return Function(
        name,
        place,
        body_lines=last - first + 1,
        parameters=[parameter for parameter in parameters if parameter != ("", "void")],
        returns=_type(node, aliases),
        commented=any("//" in line or "/*" in line or "*/" in line for line in written),
        statements=[(spell(_text(s)), places[s.start_point[0]]) for s in statements if _acts(s)],
        asserts=any(_callee(call) == "assert" for call in calls),
        exercises={_callee(call) for call in calls if not _text(call).endswith("()")},
    )


def _acts(statement: Node) -> bool:
    """Prototypes and `using` lines do nothing, so they may stand before a first statement."""
    declarator = statement.child_by_field_name("declarator")
    prototype = declarator is not None and declarator.type == "function_declarator"
    return not prototype and statement.type != "using_declaration" and _text(statement) != ";"


def _type(node: Node, aliases: dict[str, str]) -> str:
    """The declared type. A constant, or a reference to one, is as good as a copy."""
    kind = node.child_by_field_name("type")
    declarator = node.child_by_field_name("declarator")
    if declarator is not None:
        trailing = [n for n in declarator.named_children if n.type == "trailing_return_type"]
        kind = trailing[0].named_children[0] if trailing else kind
    name = spell(_text(kind)).removeprefix("::").removeprefix("std::")
    name = aliases.get(name, name)
    constant = any(_text(child) == "const" for child in node.children)
    shape = declarator.type if declarator else ""
    if "pointer" in shape or "array" in shape:
        return f"{name}*"
    return f"{name}&" if "reference" in shape and not constant else name


def _aliases(nodes: list[Node]) -> dict[str, str]:
    """What each of the student's `using` and `typedef` names stands for."""
    aliases: dict[str, str] = {}
    for node in nodes:
        if node.type in ("type_definition", "alias_declaration"):
            target = _text(node.child_by_field_name("type"))
            target = spell(re.sub(r"\bconst\b(.*)&|\bconst\b", r"\1", target)).removeprefix("std::")
            aliases |= dict.fromkeys(_declares(node), aliases.get(target, target))
    return aliases


def _relied_on(root: Node, predicates: set[str]) -> Iterator[str]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type in _NAMES:
            yield _text(node)
        elif node.type == "expression_statement" and node.named_child_count:
            call = node.named_children[0]
            name = _callee(call) if call.type == "call_expression" else ""
            if name == "assert" or name in predicates:
                continue
        pending += node.named_children


def _is_predicate(function: Function) -> bool:
    """It takes values and returns a truth, so a call that drops the answer decides nothing."""
    kinds = [kind for _, kind in function.parameters]
    return function.returns == "bool" and bool(kinds) and set(kinds) == {"string"}


def _library_uses(nodes: list[Node], places: list[Place]) -> Iterator[tuple[Use, bool]]:
    """Each name that the student did not define, and whether it is a class."""
    own = {name for node in nodes for name in _declares(node)}
    shadowed = (own & CLASSES) - _own_templates(nodes)
    for node in nodes:
        place = places[node.start_point[0]]
        named = node
        if node.type == "sizeof_expression":
            yield Use("sizeof", place), False
            continue
        if (
            node.type == "qualified_identifier"
            and _text(node.child_by_field_name("scope")) == "std"
        ):
            # `std::list` is the library's even beside a variable named `list`.
            named = next((n for n in _walk(node) if n.type in _NAMES), node)
            if _text(named) not in own:
                continue
        elif node.type in ("template_type", "template_function"):
            named = node.child_by_field_name("name") or node
            if _text(named) not in shadowed:
                continue
        elif node.type not in ("identifier", "type_identifier") or _text(node) in own:
            continue
        name = _text(named)
        unknown_type = named.type == "type_identifier" and not name.endswith("_t")
        is_class = (
            name in CLASSES or name in FACTORIES or (unknown_type and name not in NOT_CLASSES)
        )
        yield Use(name, place), is_class


def _own_templates(nodes: list[Node]) -> set[str]:
    templates = (node for node in nodes if node.type == "template_declaration")
    return {name for node in templates for part in node.named_children for name in _declares(part)}


def _declares(node: Node) -> Iterator[str]:
    if node.type in (*_NAMED_TYPES, "alias_declaration", "enumerator", "namespace_definition"):
        yield _text(node.child_by_field_name("name"))
    elif node.type in (*_TYPE_PARAMETERS, "structured_binding_declarator"):
        yield from (_text(child) for child in node.named_children if child.type in _NAMES)
    for declarator in node.children_by_field_name("declarator"):
        if name := _innermost_name(declarator):
            yield name


def _declared_name(node: Node) -> str | None:
    declarator = node.child_by_field_name("declarator")
    return _innermost_name(declarator) if declarator else None


def _innermost_name(node: Node) -> str | None:
    while node.type not in (*_NAMES, "operator_name", "destructor_name"):
        inner = node.child_by_field_name("declarator") or node.child_by_field_name("name")
        if inner is None and node.type in ("reference_declarator", "parenthesized_declarator"):
            inner = node.named_children[-1] if node.named_children else None
        if inner is None:
            return None
        node = inner
    return _text(node)


def _callee(call: Node) -> str:
    return _text(call.child_by_field_name("function")).removeprefix("::")


def _walk(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.named_children)


def _text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""
