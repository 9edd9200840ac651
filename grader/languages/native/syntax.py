"""Small questions about the nodes of a C or C++ syntax tree."""

from collections.abc import Iterator

from tree_sitter import Node

from grader.languages.trees import field_text, text_of, truth_of

NAMES = ("identifier", "field_identifier", "type_identifier")
NAMED_TYPES = ("struct_specifier", "class_specifier", "enum_specifier", "union_specifier")
_TYPE_PARAMETERS = ("type_parameter_declaration", "optional_type_parameter_declaration")


def constants_of(nodes: list[Node]) -> dict[str, bool]:
    """Of each name that is declared once, as a constant with a plain value."""
    found: dict[str, bool | None] = {}
    for node in nodes:
        if node.type in ("declaration", "parameter_declaration"):
            fixed = any(text_of(child) in ("const", "constexpr") for child in node.children)
            for each in node.children_by_field_name("declarator"):
                name, value = _innermost_name(each) or "", each.child_by_field_name("value")
                found[name] = truth_of(value, {}) if fixed and value and name not in found else None
    return {name: truth for name, truth in found.items() if truth is not None}


def declarator_of(node: Node, kind: str) -> Node | None:
    inner = node.child_by_field_name("declarator")
    while inner is not None and inner.type != kind:
        following = inner.named_children[-1:] if inner.type == "reference_declarator" else []
        inner = inner.child_by_field_name("declarator") or next(iter(following), None)
    return inner


def declares(node: Node) -> Iterator[str]:
    if node.type in (*NAMED_TYPES, "alias_declaration", "enumerator", "namespace_definition"):
        yield field_text(node, "name")
    elif node.type in (*_TYPE_PARAMETERS, "structured_binding_declarator"):
        yield from (text_of(child) for child in node.named_children if child.type in NAMES)
    for declarator in node.children_by_field_name("declarator"):
        if name := _innermost_name(declarator):
            yield name


def declared_name(node: Node) -> str | None:
    declarator = node.child_by_field_name("declarator")
    return _innermost_name(declarator) if declarator else None


def _innermost_name(node: Node) -> str | None:
    while node.type not in (*NAMES, "operator_name", "destructor_name"):
        inner = node.child_by_field_name("declarator") or node.child_by_field_name("name")
        if inner is None and node.type in ("reference_declarator", "parenthesized_declarator"):
            inner = node.named_children[-1] if node.named_children else None
        if inner is None:
            return None
        node = inner
    return text_of(node)


def callee(call: Node) -> str:
    return field_text(call, "function").removeprefix("::")


def parameter_list(node: Node) -> Node | None:
    declarator = declarator_of(node, "function_declarator")
    return declarator.child_by_field_name("parameters") if declarator else None
