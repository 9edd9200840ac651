"""Syntax trees from tree-sitter, for the languages with braces."""

import importlib
import re
from collections.abc import Callable, Iterator, Mapping, Sequence

from tree_sitter import Language, Node, Parser

from grader.languages.braces import spell
from grader.model.outline import TooComplexError

_MOST_NODES = 400_000
_JUMPS = ("return_statement", "break_statement", "continue_statement", "throw_statement")
_NEVER_EVALUATED = ("sizeof_expression", "decltype", "noexcept")


def parse(grammar: str, text: bytes) -> Node:
    return Parser(Language(importlib.import_module(grammar).language())).parse(text).root_node


def require_small(nodes: Sequence[Node], file: str) -> None:
    if sum(node.descendant_count for node in nodes) > _MOST_NODES:
        raise TooComplexError(
            f"{file} is too large or too deeply nested to check its rules: the limit is "
            f"{_MOST_NODES:,} parts in its syntax tree."
        )


def live_children(node: Node, constants: Mapping[str, bool]) -> list[Node]:
    """The children that can run. `constants` holds the truth of names that never change."""
    children = node.named_children
    if node.type in _NEVER_EVALUATED:
        return []
    if node.type == "expression_statement" and children and children[0].type == "identifier":
        return []
    if node.type in ("compound_statement", "block"):
        live, reachable = [], True
        for child in children:
            reachable = reachable or child.type in ("labeled_statement", "case_statement")
            if reachable:
                live.append(child)
            reachable = reachable and child.type not in _JUMPS
        return live
    dead = None
    if node.type == "binary_expression":
        operator = field_text(node, "operator")
        left = truth_of(children[0], constants)
        if (operator, left) in (("&&", False), ("and", False), ("||", True), ("or", True)):
            dead = node.child_by_field_name("right")
    elif node.type != "do_statement" and (test := node.child_by_field_name("condition")):
        truth = None if node.type == "switch_statement" else truth_of(test, constants)
        if truth is not None:
            fields = ["alternative"] if truth else ["consequence", "body"]
            dead = next(filter(None, map(node.child_by_field_name, fields)), None)
    return [child for child in children if child != dead]


def truth_of(test: Node, constants: Mapping[str, bool]) -> bool | None:
    if test.end_byte - test.start_byte > 80:
        return None
    text = spell(text_of(test)).replace("(", "").replace(")", "")
    first, *rest = text.split("&&")
    truth = _plain_truth(first, constants)
    return None if "||" in text or (rest and truth) else truth


def _plain_truth(test: str, constants: Mapping[str, bool]) -> bool | None:
    if compared := re.fullmatch(r"(\d+)(==|!=|<|>)(\d+)", test):
        left, sign, right = int(compared[1]), compared[2], int(compared[3])
        return {"==": left == right, "!=": left != right, "<": left < right, ">": left > right}[
            sign
        ]
    word = test.lstrip("!")
    known = {"true": True, "false": False}.get(word, constants.get(word))
    truth = int(word) != 0 if word.isdecimal() else known
    is_negated = (len(test) - len(word)) % 2 == 1
    return None if truth is None else truth != is_negated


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


def field_text(node: Node, field: str) -> str:
    return text_of(node.child_by_field_name(field))


def body_lines(body: Node, statements: Sequence[Node], line_of: Callable[[int], int]) -> int:
    """`line_of` a row of the tree. A line with an outer brace counts only if it has a statement."""
    first, last = line_of(body.start_point[0]) + 1, line_of(body.end_point[0]) - 1
    if statements:
        first = min(first, line_of(statements[0].start_point[0]))
        last = max(last, line_of(statements[-1].end_point[0]))
    return last - first + 1
