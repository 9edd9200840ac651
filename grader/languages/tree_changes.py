"""The small faults that can be made in C, C++ and Java, whose grammars name most things alike."""

import itertools
import re
from collections.abc import Iterator

from tree_sitter import Node

from grader.languages import changes, trees
from grader.languages.changes import Change, Span

_DROPPABLE = ("expression_statement", "break_statement", "continue_statement", "throw_statement")
_LOOPS = ("while_statement", "for_statement", "do_statement")
_WITH_OPERATOR = ("binary_expression", "assignment_expression", "update_expression")
_WORDS = ("true", "false", "break", "continue", "identifier", "field_identifier")
_FUNCTIONS = ("function_definition", "method_declaration", "constructor_declaration")
_SCOPES = (*_FUNCTIONS, "compound_statement", "block", "for_statement")
_DECLARATIONS = ("declaration", "parameter_declaration", "local_variable_declaration")
_NUMBERS = ("number_literal", "decimal_integer_literal", "decimal_floating_point_literal")
_IMPORTS = ("preproc_include", "import_declaration", "package_declaration", "assert_statement")


def find(source: bytes, grammar: str) -> Iterator[Change]:
    return _Finder(source).walk(trees.parse(grammar, source), "", {})


class _Finder:
    def __init__(self, source: bytes) -> None:
        self._source = source

    def walk(self, node: Node, function: str, kinds: dict[str, str]) -> Iterator[Change]:
        """`kinds` gathers the type of each plain variable that has been declared so far."""
        # An assertion tests the program, and is not its behaviour.
        if node.type in _IMPORTS or re.match(r"(static_)?assert\s*\(", self._text(node)):
            return
        if node.type in _FUNCTIONS:
            name = re.search(r"([\w:~]+)\s*\(", self._text(node))
            function = name[1] if name else function
        if node.type in _SCOPES:
            kinds = dict(kinds)
        found = itertools.chain(self._statement(node), self._operator(node), self._use(node, kinds))
        yield from (change._replace(function=function) for change in found)
        for child in node.children:
            yield from self.walk(child, function, kinds)
        if function and node.type in (*_DECLARATIONS, "formal_parameter"):
            kinds.update(self._declared(node))

    def _declared(self, node: Node) -> Iterator[tuple[str, str]]:
        kind = node.child_by_field_name("type")
        for declarator in _declarators(node):
            name = re.fullmatch(r"&?\s*(\w+)(\s*=.*)?", self._text(declarator), re.DOTALL)
            if kind and name:
                yield name[1], self._text(kind)

    def _statement(self, node: Node) -> Iterator[Change]:
        if node.type in _DROPPABLE:
            yield Change(_span(node), ";")
        if test := node.child_by_field_name("condition"):
            if test.type in ("condition_clause", "parenthesized_expression"):
                test = test.named_children[-1]
            always = [] if node.type in _LOOPS else ["true"]
            yield from self._replace(test, "!({})", "false", *always)
        if node.type == "return_statement" and node.named_children and not _in_main(node):
            value = node.named_children[0]
            if value.type in ("true", "false"):
                # Dropping the last return of a function has no defined result to test for.
                if _is_conditional(node):
                    yield Change(_span(node), ";")
            elif _returns(node) in (b"bool", b"boolean"):
                yield from self._replace(value, "!({})", "true", "false")
            elif value.type not in _NUMBERS:
                yield from self._replace(value, "{} + 1", "{} - 1", "{{}}")

    def _operator(self, node: Node) -> Iterator[Change]:
        # Java's grammar does not name the operator of ++ and --.
        steps = (child for child in node.children if child.type in ("++", "--"))
        operator = node.child_by_field_name("operator") or next(steps, None)
        if operator and node.type in _WITH_OPERATOR:
            for other in changes.operators_for(operator.type):
                yield Change(_span(operator), other)
            left, right = node.named_children[0], node.named_children[-1]
            if operator.type in ("&&", "||", "and", "or"):
                yield from (Change(_span(node), self._text(side)) for side in (left, right))
            elif operator.type in ("<<", ">>"):
                yield Change(Span(left.end_byte, right.end_byte), "")
            elif operator.type in ("<", "<=", ">", ">=") and right.type not in _NUMBERS:
                yield from changes.off_by_one(_span(right), self._source)
        elif operator and node.type == "unary_expression":
            yield Change(_span(operator), "")

    def _use(self, node: Node, kinds: dict[str, str]) -> Iterator[Change]:
        others: list[str] = []
        text = self._text(node)
        if node.type in (*_NUMBERS, "preproc_arg"):
            if number := re.fullmatch(r"(-?(?:0|[1-9]\d*)(\.\d+)?)([a-zA-Z]*\s*)", text):
                value = float(number[1]) if number[2] else int(number[1])
                others = [other + number[3] for other in changes.numbers_near(value)]
        elif node.type == "string_literal":
            others = changes.texts_near(text)
        elif node.type in ("char_literal", "character_literal"):
            others = ["'X'", "' '"]
        elif node.type in _WORDS and not _is_declared_here(node):
            alike = [other for other, kind in kinds.items() if kind == kinds.get(text)]
            others = [*changes.opposites_of(text), *alike]
        elif node.type == "argument_list":
            arguments = [_span(each) for each in node.named_children if each.type != "comment"]
            yield from changes.swaps(self._text(node.prev_sibling or node), arguments, self._source)
        elif node.type == "subscript_argument_list" or node.child_by_field_name("index"):
            for index in node.children_by_field_name("index") or node.named_children:
                if index.type not in _NUMBERS:
                    yield from changes.off_by_one(_span(index), self._source)
        yield from (Change(_span(node), other) for other in others)

    def _replace(self, node: Node, *forms: str) -> Iterator[Change]:
        return (Change(_span(node), form.format(self._text(node))) for form in forms)

    def _text(self, node: Node) -> str:
        return _span(node).of(self._source)


def _span(node: Node) -> Span:
    return Span(node.start_byte, node.end_byte)


def _around(node: Node) -> Iterator[Node]:
    while node.parent:
        node = node.parent
        yield node


def _field_of_function(node: Node, field: str) -> bytes:
    functions = (each for each in _around(node) if each.type in _FUNCTIONS)
    found = next((function.child_by_field_name(field) for function in functions), None)
    return (found.text if found else None) or b""


def _returns(node: Node) -> bytes:
    return _field_of_function(node, "type")


def _in_main(node: Node) -> bool:
    name = _field_of_function(node, "declarator") or _field_of_function(node, "name")
    return bool(re.match(rb"main\b", name))


def _is_conditional(node: Node) -> bool:
    return any(each.type == "if_statement" for each in _around(node))


def _declarators(node: Node) -> list[Node]:
    names_itself = node.type in ("formal_parameter", "variable_declarator", *_FUNCTIONS)
    named = node.children_by_field_name("name") if names_itself else []
    return [*named, *node.children_by_field_name("declarator")]


def _is_declared_here(node: Node) -> bool:
    return bool(node.parent and node in _declarators(node.parent))
