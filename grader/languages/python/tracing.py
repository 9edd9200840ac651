"""What the trace of a failing run shows, as pointers. Each is something that was seen to happen."""

import ast
from collections.abc import Iterator, Mapping
from typing import Any

from grader.languages.python.text import (
    Text,
    always_leaves,
    last_line,
    names_in,
    own_nodes,
    parameters,
)
from grader.model.finding import Finding, Reason

# A line, an idea, and names.
Remark = tuple[int, str, list[str]]

OF_VALUES = (Reason.RETURNED_NOTHING, Reason.WRONG_ARGUMENT, Reason.WRONG_VALUE, Reason.WRONG_TYPE)
_LEAST_PASSES = 500


def remarks(
    text: Text, function: str, seen: Mapping[str, Any], finding: Finding
) -> Iterator[Remark]:
    """The most telling first."""
    if finding.is_runaway:
        yield from _stuck(text, seen, seen.get("input_size", 0))
        return
    scopes = [
        n for n in ast.walk(text.tree) if isinstance(n, ast.FunctionDef) and n.name == function
    ]
    path = [line for line in seen.get("path", ()) if isinstance(line, int)]
    # What is said of its end must be of a call that was followed to its end.
    has_returned = "".join(seen.get("replies", ())).startswith("[") and not seen.get("stopped")
    if not (scopes and path and has_returned) or finding.places:
        return
    nodes = list(own_nodes(scopes[-1]))
    ends = [n for n in nodes if isinstance(n, ast.Return) and n.lineno <= path[-1] <= last_line(n)]
    if finding.reason is Reason.RETURNED_NOTHING:
        expected = finding.facts["expected_value"]
        shown = str(
            tuple(expected["$tuple"])
            if isinstance(expected, dict) and "$tuple" in expected
            else expected
        )
        for line, printed in seen.get("prints", ()):
            if shown.strip() and printed.strip() == shown.strip():
                yield line, "printed", [function]
        # A `with` is come to again on the way out, also from a return inside it.
        if not ends and not any(isinstance(n, ast.With | ast.Try) for n in nodes):
            yield path[-1], "ran off", [function]
    for loop in (n for n in nodes if isinstance(n, ast.For | ast.While)):
        is_inside = ends and loop.lineno < path[-1] <= last_line(loop.body[-1])
        goes_round = any(isinstance(n, ast.Continue) for n in own_nodes(loop))
        if is_inside and always_leaves(loop.body) and not goes_round:
            yield path[-1], "first pass", [function]
    if finding.reason is Reason.WRONG_ARGUMENT:
        yield from _rebound(scopes[-1], finding.facts["position"] - 1, path)


def _stuck(text: Text, seen: Mapping[str, Any], input_size: int) -> Iterator[Remark]:
    """The outermost loop that has gone round that often is the one that was never left."""
    loops = {n.lineno: n for n in ast.walk(text.tree) if isinstance(n, ast.For | ast.While)}
    for line, passes, unchanged in sorted(seen.get("loops", ())) if seen.get("stopped") else ():
        loop = loops.get(line)
        is_inside = loop and any(line <= at <= last_line(loop) for at in seen["stopped"])
        if is_inside and passes >= _LEAST_PASSES:
            tested = names_in(loop.test) if isinstance(loop, ast.While) else []
            same = [name for name in tested if name in unchanged]
            # A loop over a long input may only have been slow to trace.
            outlasts_input = isinstance(loop, ast.While) and passes > input_size
            if input_size < _LEAST_PASSES or outlasts_input or same:
                yield line, "stuck", same


def _rebound(scope: ast.FunctionDef, position: int, path: list[int]) -> Iterator[Remark]:
    name = "".join(parameters(scope)[position : position + 1])
    items = [
        node.target.id
        for node in own_nodes(scope)
        if isinstance(node, ast.For) and isinstance(node.target, ast.Name)
        if isinstance(node.iter, ast.Name) and node.iter.id == name
    ]
    for node in own_nodes(scope):
        match node:
            case ast.Assign([ast.Name(target)]) if node.lineno in path and target in (name, *items):
                yield node.lineno, "rebinds", [target]
