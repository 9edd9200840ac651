"""Find a line that this Python reads, and that the older one which an assignment names cannot."""

import ast
import io
import re
import sys
import tokenize
import warnings
from collections.abc import Iterator

from grader.model.finding import Finding, Reason
from grader.model.source import Source

_FREE_F_STRINGS = (3, 12)


def too_new(source: Source, version: str) -> Finding | None:
    """Only for source that has compiled in the sandbox, so parsing it here is safe."""
    major, minor = map(int, version.split("."))
    for path, text in source.files.items() if (major, minor) < sys.version_info[:2] else ():
        for line, reason in _faults(text, (major, minor)):
            facts = {"version": f"Python {version}", "because": reason}
            return Finding(Reason.TOO_NEW, facts, [source.place(path, line)])
    return None


def _faults(text: str, version: tuple[int, int]) -> Iterator[tuple[int, str]]:
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        try:
            tree = ast.parse(text, feature_version=version)
        except SyntaxError as error:
            yield error.lineno or 1, str(error.msg)
            return
        # `feature_version` knows of neither of these.
        if version < _FREE_F_STRINGS <= sys.version_info[:2]:
            yield from _f_strings(text)
    for node in ast.walk(tree) if version < (3, 11) else ():
        match node:
            case ast.Subscript(_, ast.Tuple(items) as index) if not _in_brackets(text, index):
                if any(isinstance(item, ast.Starred) for item in items):
                    yield node.lineno, "a * in an index needs Python 3.11"


def _in_brackets(text: str, node: ast.expr) -> bool:
    starred = isinstance(node, ast.Tuple) and any(isinstance(n, ast.Starred) for n in node.elts)
    return not starred or (ast.get_source_segment(text, node) or "").startswith("(")


def _f_strings(text: str) -> Iterator[tuple[int, str]]:
    """Before 3.12 an f-string was one string, and what stood in its braces obeyed its quotes."""
    quotes: list[str] = []
    for token in tokenize.generate_tokens(io.StringIO(text + "\n").readline):
        kind, line = tokenize.tok_name[token.type], token.start[0]
        if kind == "FSTRING_END":
            quotes.pop()
        in_braces = quotes[:-1] if kind in ("FSTRING_MIDDLE", "FSTRING_END") else quotes
        if any(quote in token.string for quote in in_braces) and kind != "FSTRING_END":
            yield line, "inside an f-string's braces, use the other kind of quotes"
        elif in_braces and "\\" in token.string:
            yield line, "an f-string's braces cannot hold a backslash: put that text in a variable"
        elif in_braces and kind == "COMMENT":
            yield line, "an f-string's braces cannot hold a comment"
        elif kind == "NL" and any(len(quote) == 1 for quote in in_braces):
            yield line, "an f-string in single quotes must end on its line"
        if kind == "FSTRING_START":
            quotes.append(re.sub(r"\w", "", token.string))
