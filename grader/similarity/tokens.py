"""Source text to runs of tokens that renaming, comments, layout and order leave as they are.

Pygments chooses its lexer by the file's name, so nothing here knows any language.
"""

import functools
import posixpath
import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from pygments import lexers
from pygments.lexer import Lexer
from pygments.token import Comment, Keyword, Name, String, Text
from pygments.util import ClassNotFound

# Lexers differ with layout on where `a-1` or `>>` is cut, so their tokens are cut again.
_PIECE = re.compile(r"\w+|[^\s\\]")
_ANY_STRING = '"'


class Token(NamedTuple):
    text: str
    is_name: bool
    line: int


class _Piece(NamedTuple):
    text: str
    kind: Any
    line: int
    is_at_margin: bool


def runs(name: str, text: str) -> Iterator[list[Token]]:
    """One for each function, method or other statement that can be moved as a whole."""
    run: list[_Piece] = []
    # For each open brace: whether it opens a body, as against a class or a namespace.
    bodies: list[bool] = []
    # Whether functions start with a keyword, and so may end with no sign but the margin.
    by_margin = False
    for piece in _pieces(name, text):
        if piece.kind in Name.Function and run and run[-1].kind is Keyword and not bodies:
            by_margin = True
            yield _tokens(run[:-1])
            del run[:-1]
        elif by_margin and piece.is_at_margin and not bodies and piece.text not in ")]}":
            yield _tokens(run)
            run = []
        if piece.text == "{":
            bodies.append(any(bodies[-1:]) or not _names_a_class(run))
        elif piece.text == "}":
            del bodies[-1:]
        else:
            run.append(piece)
        if piece.text in "{};" and not any(bodies[-1:]):
            yield _tokens(run)
            run = []
    yield _tokens(run)


def _names_a_class(heading: list[_Piece]) -> bool:
    named = any(piece.kind in (Name.Class, Name.Namespace) for piece in heading)
    return named and all(piece.text != ")" for piece in heading)


def _tokens(run: list[_Piece]) -> list[Token]:
    """Like braces, parentheses can be added at will."""
    kept = (piece for piece in run if piece.text not in "()")
    return [Token(p.text, _is_name(p.kind) and p.text.isidentifier(), p.line) for p in kept]


@functools.cache
def _is_name(kind: Any) -> bool:
    """Without a lexer all is plain text, and every word may be a name."""
    return kind in Name or kind in Text


def _pieces(name: str, text: str) -> Iterator[_Piece]:
    line, at_margin, in_string = 1, True, False
    lexed: Iterator[tuple[Any, str]] = _lexer(posixpath.splitext(name)[1] or name).get_tokens(text)
    for kind, value in lexed:
        if value.isspace() or kind in Comment or kind in String.Doc:
            pass
        elif kind in String:
            if not in_string:
                yield _Piece(_ANY_STRING, kind, line, at_margin)
            in_string = True
        else:
            in_string = False
            for offset, part in enumerate(value.split("\n")):
                for word in _PIECE.findall(part):
                    yield _Piece(word, kind, line + offset, at_margin)
                    at_margin = False
        line += value.count("\n")
        at_margin = value.endswith("\n") if value else at_margin


@functools.cache
def _lexer(ending: str) -> Lexer:
    try:
        name = f"program{ending}" if ending.startswith(".") else ending
        return lexers.get_lexer_for_filename(name, stripnl=False)
    except ClassNotFound:
        return lexers.get_lexer_by_name("text", stripnl=False)
