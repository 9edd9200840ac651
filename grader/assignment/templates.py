"""Signals that are written as they are printed, turned into regexes that cannot be slow.

Every repeat here is bounded or cannot overlap its neighbour, so these run in the grader itself.
"""

import re
from collections.abc import Sequence

_PIECE = re.compile(r"\{\w*(?::([^{}]*))?\}|([^\W_]+)")
_GAP = r"[\W_]{0,12}?"
_NUMBER = r"-?\d{1,30}(?:\.\d{1,30})?(?!\d)"
_LETTER = r"[^\W\d_]"
_KINDS = {
    "": rf"{_NUMBER}|[^\W_]{{1,60}}(?![^\W_])",
    "number": _NUMBER,
    "word": rf"{_LETTER}{{1,60}}(?!{_LETTER})",
}
_MORE = "..."
_MOST_BLANKS = 4
# Symbols beside this many letters or further symbols belong to a longer listing, and are no row.
_LISTING = 8


def whole_line(templates: Sequence[str], reserved: str) -> str:
    """Any frame may stand around the words, but none of the `reserved` symbols."""
    frame = rf"(?:(?![{re.escape(reserved)}])[\W_])*" if reserved else r"[\W_]*"
    return "|".join(
        (rf"(?<!{_LETTER})" if each.startswith(_MORE) else f"^{frame}?")
        + _body(each)
        + ("" if each.endswith(_MORE) else f"{frame}$")
        for each in templates
    )


def anywhere(templates: Sequence[str]) -> str:
    return "|".join(
        rf"(?<!{_LETTER}){_body(each)}" + ("" if each.endswith(_MORE) else rf"(?!{_LETTER})")
        for each in templates
    )


def _body(template: str) -> str:
    """Raises ValueError with a message for the author."""
    pieces = list(_PIECE.finditer(template))
    if (
        not any(piece[2] for piece in pieces)
        or sum(not piece[2] for piece in pieces) > _MOST_BLANKS
    ):
        raise ValueError(f"A template needs a word, and can have up to {_MOST_BLANKS} blanks.")
    return _GAP.join(
        re.escape(piece[2]) if piece[2] else _blank(piece[1] or "") for piece in pieces
    )


def _blank(kind: str) -> str:
    if counted := re.fullmatch(r"(\d{1,2}) letters?", kind):
        return rf"({_LETTER}{{{counted[1]}}})(?!{_LETTER})"
    if kind not in _KINDS:
        raise ValueError(f'A blank can be a number, a word or "5 letters", and not "{kind}".')
    # A dash that is one of several, or follows a word, is no minus sign.
    return rf"((?:(?<![\w-])|(?!-))(?:{_KINDS[kind]}))"


def row(symbols: str, length: int) -> str:
    """So many symbols together, or with a gap after each, and no further one beside them."""
    one, item = f"[{re.escape(symbols)}]", f"[a-z{re.escape(symbols)}]"
    together = (
        rf"(?<!{one})(?<!{item}{{{_LISTING}}})({one}{{{length}}})(?!{one}|{item}{{{_LISTING}}})"
    )
    before = rf"(?<!{one})(?<!{one} )(?<!{one}  )(?<!(?:{item} ){{{_LISTING}}})"
    after = rf"(?! {{0,4}}{one}|(?: {item}){{{_LISTING}}})"
    return rf"{together}|{before}({one}(?: {{1,4}}{one}){{{length - 1}}}){after}"


def loose_row(symbols: str, length: int) -> str:
    """A line with exactly so many symbols anywhere in it, or so many as a list or a table row."""
    one, other = f"([{re.escape(symbols)}])", f"[^{re.escape(symbols)}]*"
    divider = "[" + re.escape("".join(sorted(set("[]|,;/\"' -") - set(symbols)))) + "]{1,6}"
    listed = divider.join([one] * length) + f"(?!{divider}[{re.escape(symbols)}])"
    return f"^{other}{f'{one}{other}' * length}$|{listed}"
