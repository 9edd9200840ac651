"""Small questions about the nodes of a C++ syntax tree."""

from collections.abc import Iterator

from tree_sitter import Node

NAMES = ("identifier", "field_identifier", "type_identifier")
NAMED_TYPES = ("struct_specifier", "class_specifier", "enum_specifier", "union_specifier")
_TYPE_PARAMETERS = ("type_parameter_declaration", "optional_type_parameter_declaration")


def declares(node: Node) -> Iterator[str]:
    if node.type in (*NAMED_TYPES, "alias_declaration", "enumerator", "namespace_definition"):
        yield text_of(node.child_by_field_name("name"))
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
    return text_of(call.child_by_field_name("function")).removeprefix("::")


def walk(root: Node) -> Iterator[Node]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(node.named_children)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""
