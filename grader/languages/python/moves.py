"""Edits that move a statement of a student's Python."""

import ast
from collections.abc import Iterator

from grader.languages.experiments import Edit
from grader.languages.python.text import DEFINITIONS, LOOPS, SIMPLE, Text, last_line


def moves(text: Text, body: list[ast.stmt], at: int, owner: ast.stmt | None) -> Iterator[Edit]:
    """A statement belongs outside its block, inside the one before it, or before that."""
    node, last = body[at], body[-1]
    here = text.indent(node) or ""
    outer = text.indent(owner) if owner else None
    start, end = text.line_start(node.lineno), text.line_end(last_line(node))

    def edit(first: int, until: int, new: str, idea: str, cost: int) -> Edit:
        return Edit(first, until, new, node.lineno, idea, cost)

    if owner and outer is not None and last_line(last) >= last_line(owner) and at:
        until = text.line_end(last_line(last))
        if not text.is_elif(node):
            idea = "in loop" if isinstance(owner, LOOPS) else "in branch"
            yield edit(start, until, _shifted(text.text[start:until], here, outer), idea, 1)
    if isinstance(owner, LOOPS) and outer is not None:
        if isinstance(node, ast.Assign) and len(body) > 1:
            top = text.line_start(owner.lineno)
            moved = _shifted(text.text[start:end], here, outer)
            yield edit(top, end, f"{moved}\n{text.text[top : start - 1]}", "reset", 2)
        if isinstance(node, ast.If) and node is last and not owner.orelse:
            yield from _else_after_loop(text, node, outer)
    if not at or text.is_elif(node) or text.indent(before := body[at - 1]) is None:
        return
    top = text.line_start(before.lineno)
    if isinstance(before, SIMPLE) or isinstance(node, (*SIMPLE, ast.If)):
        yield edit(top, end, f"{text.text[start:end]}\n{text.text[top : start - 1]}", "late", 3)
    inside = getattr(before, "orelse", None) or getattr(before, "body", None)
    if inside and not isinstance(before, DEFINITIONS) and (deeper := text.indent(inside[-1])):
        if not text.is_elif(inside[-1]):
            yield edit(start, end, _shifted(text.text[start:end], here, deeper), "outside", 2)
        if isinstance(before, ast.If) and not before.orelse:
            moved = _shifted(text.text[start:end], here, deeper)
            yield edit(start, end, f"{here}else:\n{moved}", "outside", 2)
    if isinstance(node, LOOPS) and isinstance(before, ast.Assign):
        head, deeper = text.line_start(node.body[0].lineno), text.indent(node.body[0])
        moved = _shifted(text.text[top : text.line_end(last_line(before))], here, deeper or "")
        yield Edit(top, head, f"{text.text[start:head]}{moved}\n", before.lineno, "no reset", 2)


def _else_after_loop(text: Text, node: ast.If, outer: str) -> Iterator[Edit]:
    """The classic: a search gives up, or is sure, after its first item."""
    while (
        len(node.orelse) == 1
        and isinstance(inner := node.orelse[0], ast.If)
        and text.is_elif(inner)
    ):
        node = inner
    for side, other in ((node.orelse, node.body), (node.body, node.orelse)):
        if len(side) == 1 and isinstance(side[0], ast.Return) and other:
            (start, end), until = text.span(side[0]), text.line_end(last_line(node))
            new = f"continue{text.text[end:until]}\n{outer}{text.of(side[0])}"
            yield Edit(start, until, new, side[0].lineno, "return in loop", 1)


def _shifted(block: str, old: str, new: str) -> str:
    return "\n".join(new + x[len(old) :] if x.startswith(old) else x for x in block.split("\n"))
