"""Which names each part of a program needs for its work, and not only for show."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set

from tree_sitter import Node

from grader.languages.graphs import reached, users_of
from grader.languages.native.preprocess import ASSERT_SWITCHED_OFF
from grader.languages.native.syntax import NAMES, callee, declared_name, declares
from grader.languages.trees import live_children, text_of, walk
from grader.model.outline import Function

_CONSOLE = frozenset("abort cerr cin cout exit printf putchar puts scanf".split())


def graph(
    nodes: Sequence[Node],
    parts: Sequence[tuple[str, Node]],
    functions: Sequence[Function],
    mentions: Mapping[str, Set[str]],
    constants: Mapping[str, bool],
) -> dict[str, set[str]]:
    """Assertions are left out, and so are calls that do nothing but give an answer that is lost."""
    inert = _without_effects(nodes, functions, mentions)
    relies_on: dict[str, set[str]] = defaultdict(set)
    for name, node in parts:
        relies_on[name] |= set(_relied_on(node, inert, constants))
    # An operator is called without being named.
    relies_on["main"] |= {f.name for f in functions if f.name.startswith("operator")}
    return relies_on


def _without_effects(
    nodes: Sequence[Node], functions: Sequence[Function], mentions: Mapping[str, Set[str]]
) -> set[str]:
    """Functions that only compute a value. One that might do more is not among them."""
    shared = {name for node in nodes for name in _shared_variables(node)}
    active = {*_CONSOLE, *(shared - {function.name for function in functions})}
    for function in functions:
        changes_arguments = any(kind.endswith(("&", "*")) for _, kind in function.parameters)
        if changes_arguments or function.returns in ("", "void"):
            active.add(function.name)
    active |= reached(active, users_of(mentions))
    return {function.name for function in functions} - active


def _shared_variables(holder: Node) -> Iterator[str]:
    if holder.type in ("translation_unit", "declaration_list", "field_declaration_list"):
        for node in holder.named_children:
            constant = any(text_of(part) in ("const", "constexpr") for part in node.children[:3])
            if node.type == "field_declaration" or (node.type == "declaration" and not constant):
                yield from declares(node)


def _relied_on(root: Node, inert: Set[str], constants: Mapping[str, bool]) -> Iterator[str]:
    counts = Counter(text_of(node) for node in walk(root) if node.type in NAMES)
    pending = [root]
    while pending:
        node = pending.pop()
        value = None
        if node.type in NAMES:
            yield text_of(node)
        elif node.type == "expression_statement" and node.named_child_count:
            value = node.named_children[0]
        elif node.type == "init_declarator" and node != root:
            never_read = counts[declared_name(node) or ""] == 1
            value = node.child_by_field_name("value") if never_read else None
        if value is not None and value.type == "cast_expression":
            value = value.child_by_field_name("value")
        called = callee(value) if value is not None and value.type == "call_expression" else ""
        if called in inert and value is not None:
            # Its arguments are still worked out, and may do the real work.
            pending += value.children_by_field_name("arguments")
        elif called not in ("assert", ASSERT_SWITCHED_OFF):
            pending += live_children(node, constants)
