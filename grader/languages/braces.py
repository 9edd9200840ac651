"""Read a language with braces by its text alone, where a parser is too slow or may be missing."""

import re

_COMMENT_OR_TEXT = re.compile(
    r'//[^\n]*|/\*[\s\S]*?(?:\*/|\Z)|"""[\s\S]*?(?:"""|\Z)'
    r"""|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])'"""
)


def code_of(text: str) -> str:
    """With spaces for what is in comments and quotes, so that all else keeps its position."""

    def blank(found: re.Match[str]) -> str:
        return "\n".join(" " * len(line) for line in found[0].split("\n"))

    return _COMMENT_OR_TEXT.sub(blank, text)


def outermost(code: str) -> str:
    """With spaces for what lies between braces."""
    pieces, depth = [], 0
    for piece in re.split(r"([{}])", code):
        if piece == "}" and depth:
            depth -= 1
        pieces.append(" " * len(piece) if depth else piece)
        if piece == "{":
            depth += 1
    return "".join(pieces)


def line_at(text: str, position: int) -> int:
    return text.count("\n", 0, position) + 1


def spell(statement: str) -> str:
    """In a form that ignores its spacing."""
    # `\?` and `?` are the same character, and `not` and `!` the same operator.
    return "".join(re.sub(r"\bnot\b", "!", statement).replace("\\?", "?").split())
