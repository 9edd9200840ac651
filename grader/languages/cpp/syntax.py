"""Small questions about the nodes of a C++ syntax tree."""

import re
from collections.abc import Iterator, Mapping

from tree_sitter import Node

NAMES = ("identifier", "field_identifier", "type_identifier")
NAMED_TYPES = ("struct_specifier", "class_specifier", "enum_specifier", "union_specifier")
_TYPE_PARAMETERS = ("type_parameter_declaration", "optional_type_parameter_declaration")


_JUMPS = ("return_statement", "break_statement", "continue_statement", "throw_statement")
_NEVER_EVALUATED = ("sizeof_expression", "decltype", "noexcept")


def spell(statement: str) -> str:
    # `\?` and `?` are the same character, and `not` and `!` the same operator.
    return "".join(re.sub(r"\bnot\b", "!", statement).replace("\\?", "?").split())


def live_children(node: Node, constants: Mapping[str, bool]) -> list[Node]:
    """The children that can run. `constants` holds the truth of names that never change."""
    children = node.named_children
    if node.type in _NEVER_EVALUATED:
        return []
    if node.type == "expression_statement" and children and children[0].type == "identifier":
        return []
    if node.type == "compound_statement":
        live, reachable = [], True
        for child in children:
            reachable = reachable or child.type in ("labeled_statement", "case_statement")
            live += [child] if reachable else []
            reachable = reachable and child.type not in _JUMPS
        return live
    dead = None
    if node.type == "binary_expression":
        operator = text_of(node.child_by_field_name("operator"))
        left = _truth(children[0], constants)
        if (operator, left) in (("&&", False), ("and", False), ("||", True), ("or", True)):
            dead = node.child_by_field_name("right")
    elif node.type != "do_statement" and (test := node.child_by_field_name("condition")):
        truth = None if node.type == "switch_statement" else _truth(test, constants)
        if truth is not None:
            fields = ["alternative"] if truth else ["consequence", "body"]
            dead = next(filter(None, map(node.child_by_field_name, fields)), None)
    return [child for child in children if child != dead]


def constants_of(nodes: list[Node]) -> dict[str, bool]:
    """Of each name that is declared once, as a constant with a plain value."""
    found: dict[str, bool | None] = {}
    for node in nodes:
        if node.type in ("declaration", "parameter_declaration"):
            fixed = any(text_of(child) in ("const", "constexpr") for child in node.children)
            for each in node.children_by_field_name("declarator"):
                name, value = _innermost_name(each) or "", each.child_by_field_name("value")
                found[name] = _truth(value, {}) if fixed and value and name not in found else None
    return {name: truth for name, truth in found.items() if truth is not None}


def _truth(test: Node, constants: Mapping[str, bool]) -> bool | None:
    if test.end_byte - test.start_byte > 80:
        return None
    text = spell(text_of(test)).replace("(", "").replace(")", "")
    first, *rest = re.split(r"&&", text)
    if same := re.fullmatch(r"(\d+)(==|!=|<|>)(\d+)", first):
        left, right = int(same[1]), int(same[3])
        truth: bool | None = {"==": left == right, "!=": left != right, "<": left < right}.get(
            same[2], left > right
        )
    else:
        word = first.lstrip("!")
        known = {
            "true": True,
            "false": False,
            **({word: int(word) != 0} if word.isdecimal() else {}),
        }
        truth = known.get(word, constants.get(word))
        truth = truth if truth is None else truth != ((len(first) - len(word)) % 2 == 1)
    return None if "||" in text or (rest and truth) else truth


def declarator_of(node: Node, kind: str) -> Node | None:
    inner = node.child_by_field_name("declarator")
    while inner is not None and inner.type != kind:
        following = inner.named_children[-1:] if inner.type == "reference_declarator" else []
        inner = inner.child_by_field_name("declarator") or next(iter(following), None)
    return inner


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


def walk(root: Node, constants: Mapping[str, bool] | None = None) -> Iterator[Node]:
    """With `constants`, only what can run."""
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        children = node.named_children if constants is None else live_children(node, constants)
        pending += reversed(children)


def text_of(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""
