"""Which names in the code are the library's: those that no declaration of the student's explains.

A declaration explains a use only if it is in scope there, and is of a kind that fits the use.
"""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence, Set
from typing import NamedTuple

from tree_sitter import Node

from grader.languages.native.library import CLASSES, FACTORIES, NOT_CLASSES
from grader.languages.native.syntax import NAMED_TYPES, declares, parameter_list
from grader.languages.trees import field_text, text_of
from grader.model.outline import Position, Use

_TYPE_WORDS = ("primitive_type", "auto")
_TEMPLATES = ("template_type", "template_function")
_BLOCKS = (
    "compound_statement function_definition lambda_expression for_statement for_range_loop "
    "while_statement if_statement switch_statement catch_clause template_declaration "
    "translation_unit namespace_definition".split()
)
_LIBRARY_ALIAS = re.compile(r"^__builtin_+|^__(?=\w+_chk$)|(?<=\w)_(?:chk|unlocked)$")
_MOST_DEPTH = 60


class _Declaration(NamedTuple):
    is_template: bool
    # Of a function, the text of each parameter. None for anything else.
    parameters: Sequence[str] | None


class Names:
    def __init__(self, root: Node, defined: Set[str]) -> None:
        """`defined` names the functions that have a body in any of the program's files."""
        self._defined = defined
        # By name, and then by scope: a block's id, or the name of a class or a namespace.
        self._declared: dict[str, dict[object, list[_Declaration]]] = defaultdict(dict)
        self._opened: set[object] = set()
        self._own_scopes: set[str] = set()
        self._visits: list[tuple[Node, Node, tuple[object, ...]]] = []
        pending: list[tuple[Node, Node, tuple[object, ...]]] = [(root, root, ())]
        while pending:
            node, parent, scopes = visit = pending.pop()
            if node.type == "using_declaration":
                # Like an #include, `using std::vector;` alone uses nothing.
                self._opened.update(re.findall(r"\w+", text_of(node)))
                continue
            self._visits.append(visit)
            self._declare(node, parent, scopes)
            inner = (*scopes, *self._scopes_of(node))
            inner = inner if len(inner) <= _MOST_DEPTH else scopes
            pending += [(child, node, inner) for child in reversed(node.named_children)]

    def library_uses(self, positions: Sequence[Position]) -> Iterator[tuple[Use, bool]]:
        """Each keyword and name that the student did not define, and whether it is a class."""
        qualifiers: dict[int, str] = {}
        for node, parent, scopes in self._visits:
            for token in node.children:
                if token.type in _TYPE_WORDS or (not token.is_named and token.type.isidentifier()):
                    yield Use(text_of(token), positions[token.start_point[0]]), False
            named = node.child_by_field_name("name")
            if node.type == "qualified_identifier" and named:
                qualifiers[named.id] = qualifiers.get(node.id) or _scope_name(node)
            elif node.type in _TEMPLATES and named and node.id in qualifiers:
                qualifiers[named.id] = qualifiers[node.id]
            elif node.type in ("identifier", "type_identifier"):
                qualifier = qualifiers.get(node.id, "")
                if not self._is_own(node, parent, scopes, qualifier):
                    name = _LIBRARY_ALIAS.sub("", text_of(node))
                    yield Use(name, positions[node.start_point[0]]), _is_class(name, node)

    def _scopes_of(self, node: Node) -> list[object]:
        name = field_text(node, "name")
        if node.type in (*NAMED_TYPES, "namespace_definition"):
            if node.type == "enum_specifier" or not name or text_of(node).startswith("inline"):
                return []
            parts = re.findall(r"\w+", name.partition("<")[0])
            self._own_scopes.update(set(parts) - {"std"})
            bases = (child for child in node.named_children if child.type == "base_class_clause")
            return [*(word for base in bases for word in re.findall(r"\w+", text_of(base))), *parts]
        if node.type == "function_definition":
            # In `void Filter::read()`, the members of Filter are in scope.
            written = field_text(node, "declarator").partition("(")[0]
            return [*re.findall(r"(\w+)(?:<[^:]*>)?\s*::", written), node.id]
        if node.type == "parameter_list" and not _has_body(node):
            return [node.id]
        return [node.id] if node.type in _BLOCKS else []

    def _declare(self, node: Node, parent: Node, scopes: tuple[object, ...]) -> None:
        if node.type.endswith("declarator") and node.type != "structured_binding_declarator":
            return
        is_template = parent.type == "template_declaration"
        outer = [scope for scope in scopes if not (is_template and scope == parent.id)]
        listed = parameter_list(node)
        parameters = [text_of(each) for each in listed.named_children] if listed else None
        if node.type == "namespace_alias_definition":
            if set(re.findall(r"\w+", text_of(node))[2:]) <= self._own_scopes:
                self._own_scopes.add(field_text(node, "name"))
        else:
            for name in declares(node):
                if listed and len(scopes) == 1 and name not in self._defined:
                    # A prototype with no definition can only be of the library's function.
                    continue
                found = self._declared[name].setdefault(outer[-1] if outer else None, [])
                if len(found) < _MOST_DEPTH:
                    found.append(_Declaration(is_template, parameters))

    def _is_own(self, node: Node, parent: Node, scopes: tuple[object, ...], qualifier: str) -> bool:
        if parent.child_by_field_name("declarator") == node:
            return True
        by_scope = self._declared.get(text_of(node), {})
        if qualifier:
            is_type = qualifier in self._declared and qualifier != "std"
            return bool(by_scope) and (qualifier in self._own_scopes or is_type)
        near = (*scopes, *(self._opened & by_scope.keys()))
        found = [each for scope in near for each in by_scope.get(scope, ())]
        if parent.type == "template_type" and text_of(node) in CLASSES:
            return any(each.is_template for each in found)
        if parent.type == "call_expression" and (given := parent.child_by_field_name("arguments")):
            return any(_accepts(each.parameters, given.named_children) for each in found)
        return bool(found)


def _has_body(parameters: Node) -> bool:
    owner = parameters.parent
    while owner and owner.type.endswith("declarator"):
        owner = owner.parent
    return bool(owner and owner.child_by_field_name("body"))


def _scope_name(node: Node) -> str:
    return field_text(node, "scope").partition("<")[0].strip()


def _accepts(parameters: Sequence[str] | None, arguments: Sequence[Node]) -> bool:
    """False only for a call that can plainly not be to this function, but to one of its name."""
    if parameters is None or any("..." in each for each in parameters):
        return True
    if arguments and parameters and arguments[0].type == "string_literal":
        return not re.match(r"(const\s+)?(int|long|short|double|float|unsigned)\b", parameters[0])
    return len(arguments) <= len(parameters)


def _is_class(name: str, node: Node) -> bool:
    # In `int most(INT_MAX);` the parser takes a library macro for a type.
    unknown_type = node.type == "type_identifier" and name.islower() and name[-2:] != "_t"
    return name in CLASSES or name in FACTORIES or (unknown_type and name not in NOT_CLASSES)
