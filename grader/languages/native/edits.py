"""Small edits that might mend a student's C or C++, by the place where each can be switched on."""

import difflib
import itertools
import re
from collections.abc import Collection, Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from tree_sitter import Node

from grader.languages import changes
from grader.languages.experiments import Edit
from grader.languages.native.syntax import callee, declares
from grader.languages.trees import field_text, text_of, walk

_PLAIN = "expression_statement"
_JUMPS = ("return_statement", "break_statement", "continue_statement")
_ROLES = ("condition", "update", "initializer")
_LOOPS = ("while_statement", "for_statement", "do_statement", "for_range_loop")
_NUMBER_TYPES = re.compile(r"(unsigned|signed|long|short|int|char|bool|float|double|size_t|\s)+")
_COMPARISONS = ("<", "<=", ">", ">=", "==", "!=")


class Site(NamedTuple):
    """A test, a value or a statement. Or the end of a declaration that gives `name` no value."""

    kind: Literal["test", "value", "statement", "unset"]
    start: int
    end: int
    line: int
    edits: Sequence[Edit]
    name: str = ""


def find(text: str, root: Node, lines: Collection[int], reference: Node | None) -> list[Site]:
    texts = [text_of(n) for n in walk(reference) if n.type == "string_literal"] if reference else []
    functions = (node for node in walk(root) if node.type == "function_definition")
    sites = [site for each in functions for site in _Finder(text, each, texts).sites(each)]
    return [site for site in sites if site.line in lines]


class _Finder:
    def __init__(self, text: str, function: Node, texts: Sequence[str]) -> None:
        self._text, self._texts = text, texts
        # Each variable's name and type, and the span in which it can be used.
        self._variables: list[tuple[str, str, int, int]] = []
        for node in walk(function):
            if node.type in ("declaration", "parameter_declaration"):
                holder = node.parent if node.type == "declaration" and node.parent else function
                for name, part in zip(
                    declares(node), node.children_by_field_name("declarator"), strict=False
                ):
                    shape = re.sub(r"[^*\[]", "", text_of(part).partition("=")[0])
                    kind = field_text(node, "type") + shape
                    self._variables.append((name, kind, part.end_byte, holder.end_byte))

    def sites(self, node: Node, in_loop: bool = False) -> Iterator[Site]:
        for child in node.named_children:
            role = next((each for each in _ROLES if node.child_by_field_name(each) == child), "")
            if role == "condition" and node.type != "switch_statement":
                is_wrapped = child.type in ("condition_clause", "parenthesized_expression")
                test = child.named_children[-1] if is_wrapped else child
                if "declaration" not in test.type:
                    opposite = self._edit(test, f"!({self._of(test)})", "condition", 3)
                    yield self._site("test", test, [opposite, *self._inside(test)])
            elif child.type == "declaration":
                yield from self._declaration(child, is_head=role == "initializer")
            elif role and role != "condition":
                yield self._site("value", child, self._inside(child))
            elif child.type in _JUMPS or (child.type == _PLAIN and child.named_children):
                edits = [*self._statement(child, in_loop), *self._inside(child)]
                yield self._site("statement", child, edits)
            elif child.type.endswith(("statement", "clause", "loop")):
                yield from self.sites(child, in_loop or child.type in _LOOPS)

    def _declaration(self, node: Node, is_head: bool) -> Iterator[Site]:
        kind = field_text(node, "type")
        if not _NUMBER_TYPES.fullmatch(kind) or re.match(r"const|static", self._of(node)):
            return
        for part in node.children_by_field_name("declarator"):
            value, line = part.child_by_field_name("value"), part.start_point[0] + 1
            if value and value.type not in ("initializer_list", "argument_list", "string_literal"):
                yield self._site("value", value, self._inside(value))
            elif part.type == "identifier" and not is_head:
                name, at = text_of(part), part.end_byte
                edits = [Edit(at, at, f" = {n}", line, "unset", 1, [name]) for n in (0, 1)]
                yield Site("unset", node.end_byte, node.end_byte, line, edits, name)

    def _statement(self, node: Node, in_loop: bool) -> Iterator[Edit]:
        text = self._of(node)
        is_jump = node.type in _JUMPS
        if node.type != "return_statement" or in_loop:
            yield self._edit(node, ";", "early" if is_jump else "extra", 2)
        if node.type in ("break_statement", "continue_statement"):
            yield self._edit(node, "break;" if "continue" in text else "continue;", "jump", 2)
        if in_loop and not is_jump:
            if re.match(r"(std::)?(cin\s*>>|getline)", text):
                yield self._edit(node, f"if (!({text[:-1]})) break;", "unchecked read", 1)
            elif text.startswith("scanf"):
                yield self._edit(node, f"if ({text[:-1]} < 1) break;", "unchecked read", 1)
            elif node.next_named_sibling is None:
                yield self._edit(node, f"{{ {text} break; }}", "goes on", 3)

    def _inside(self, root: Node) -> Iterator[Edit]:
        if re.match(r"assert\b", self._of(root)):
            return
        for node in walk(root):
            text, operator = self._of(node), node.child_by_field_name("operator")
            if operator and node.type.startswith(("binary", "assignment", "update")):
                yield from self._operation(node, operator)
            elif operator and node.type == "unary_expression":
                yield self._edit(operator, "", "condition" if text[0] == "!" else "value", 2)
            elif node.type == "number_literal" and text.isdecimal():
                for other in changes.numbers_near(int(text)):
                    yield self._edit(
                        node, other, "one off" if other != "0" or text == "1" else "value", 2
                    )
            elif node.type in ("true", "false"):
                yield self._edit(
                    node, changes.opposites_of(text)[0] if text.islower() else text, "value", 2
                )
            elif node.type == "string_literal":
                close = difflib.get_close_matches(text[:200], self._texts, n=2)
                ended = text[:-3] + '"' if text.endswith('\\n"') else text[:-1] + '\\n"'
                yield from (self._edit(node, other, "text", 1) for other in (*close, ended))
            elif node.type == "identifier":
                usable = {
                    n: k for n, k, start, end in self._variables if start <= node.start_byte < end
                }
                for other in (n for n, kind in usable.items() if kind == usable.get(text)):
                    yield self._edit(node, other, "name", 3)._replace(names=[text])
            elif node.type == "subscript_expression":
                index = node.named_children[-1]
                if index.type == "subscript_argument_list":
                    index = index.named_children[0]
                yield from self._one_off(index)
            elif node.type == "call_expression" and "scanf" not in callee(node):
                given = node.named_children[-1].named_children
                for one, two in itertools.pairwise(given):
                    if {one.type, two.type} <= {"identifier", "subscript_expression"}:
                        new = f"{self._of(two)}, {self._of(one)}"
                        yield self._edit(one, new, "order", 3)._replace(end=two.end_byte)

    def _operation(self, node: Node, operator: Node) -> Iterator[Edit]:
        sign, left, right = operator.type, node.named_children[0], node.named_children[-1]
        others, idea = changes.operators_for(sign), "condition" if sign[0] in "&|" else "operator"
        if sign in _COMPARISONS:
            others, idea = _COMPARISONS, "comparison"
        for other in others:
            is_edge = {sign, other} in ({"<", "<="}, {">", ">="})
            yield self._edit(operator, other, "equal" if is_edge else idea, 1 if is_edge else 2)
        if sign in ("&&", "||"):
            yield from (self._edit(node, self._of(side), "condition", 2) for side in (left, right))
        elif sign in _COMPARISONS[:4] and right.type != "number_literal":
            yield from self._one_off(right)
        elif sign == "/":
            yield self._edit(left, f"(double)({self._of(left)})", "whole division", 2)
        elif sign == "<<":
            yield self._edit(node, self._of(left), "extra", 3)
        elif sign == "=":
            target, value = self._of(left), self._of(right)
            is_flag = any((name, kind) == (target, "bool") for name, kind, _, _ in self._variables)
            joints, cost = (["&&", "||"], 1) if is_flag else (["+", "*", "&&"], 2)
            for joint in joints:
                yield self._edit(right, f"{target} {joint} ({value})", "overwrites", cost)
            if node.parent and node.parent.type != _PLAIN:
                yield self._edit(operator, "==", "comparison", 1)

    def _one_off(self, node: Node) -> Iterator[Edit]:
        return (self._edit(node, f"{self._of(node)} {s} 1", "one off", 2) for s in "+-")

    def _site(
        self, kind: Literal["test", "value", "statement"], node: Node, edits: Iterable[Edit]
    ) -> Site:
        line = node.start_point[0] + 1
        fresh = {
            e[:3]: e._replace(needs_line=line)
            for e in edits
            if e.new != self._text[e.start : e.end]
        }
        return Site(kind, node.start_byte, node.end_byte, line, list(fresh.values()))

    def _edit(self, node: Node, new: str, idea: str, cost: int) -> Edit:
        return Edit(node.start_byte, node.end_byte, new, node.start_point[0] + 1, idea, cost)

    def _of(self, node: Node) -> str:
        return self._text[node.start_byte : node.end_byte]
