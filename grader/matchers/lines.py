"""One line of text: what `ignore` takes out of it, what it means, and whether two are the same."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.matchers.options import Options
from grader.model.assignment import Signal

# A signal's name and the text of its groups: two lines with the same meaning say the same.
Meaning = tuple[str, str]
NUMBER = r"(?<![\w.])-?(?:\d{1,300}(?:\.\d{1,300})?|\.\d{1,300})(?:[eE][-+]?\d{1,3})?(?!\d)"
_MOST_SEARCHED = 2000
_THOUSANDS = re.compile(r"(?<=\d),(?=\d{3}(?!\d))")
_BETWEEN_DIGITS = re.compile(r"(?<=\d)[!\"'(),:;?\[\]]{1,9}(?=\d)")
_PUNCTUATION = re.compile(
    r"[!\"'(),:;?\[\]\u2018\u2019\u201c\u201d]"
    # A full stop, but not a decimal point.
    r"|\.(?!\d)|(?<=[^\W\d]|\.)\."
    # A hyphen or a dash, but nothing that could be a minus sign.
    r"|(?<=[^\W\d]{2})-(?=[^\W\d])|(?<=\w)-(?=[^\W\d]{2})|-(?=-)|(?<=-)-(?![\d.$])"
    r"|(?<![\d-])-(?=\s*$|\s+(?!inf\b)[^\W\d]{2})"
)
_SPACE = re.compile(r"(?<!\d) | (?!\d)")


class Line(NamedTuple):
    printed: str
    compared: str
    meaning: Meaning | None = None


def normalise(text: str, ignore: Sequence[str]) -> str:
    if "case" in ignore:
        text = text.casefold()
    if "punctuation" in ignore:
        text = _PUNCTUATION.sub("", _BETWEEN_DIGITS.sub(" ", _THOUSANDS.sub("", text)))
    # A space between two digits stays, or "1 2" would be "12".
    return _SPACE.sub("", " ".join(text.split())) if "spacing" in ignore else text.rstrip()


def meanings(texts: Sequence[str], options: Options) -> list[tuple[Signal, Meaning] | None]:
    """Of each text, by the first signal that it matches."""
    found = options.search([signal.regex for signal in options.signals], texts)

    def first(text: str) -> tuple[Signal, Meaning] | None:
        for signal in options.signals:
            if matches := found[signal.regex, text]:
                return signal, (signal.name, plain(matches[0][2]))
        return None

    return list(map(first, texts))


def plain(groups: str) -> str:
    return "".join(groups.casefold().split())


def read(texts: Sequence[str], options: Options) -> list[Line]:
    if options.exact:
        return [Line(text, text) for text in texts]
    uses_signals = options.signals and {"wording", "chatter"} & set(options.ignore)
    known = meanings([t.rstrip()[-_MOST_SEARCHED:] for t in texts], options) if uses_signals else []
    return [
        Line(
            text,
            normalise(text, options.ignore),
            (pair[1][0], normalise(pair[1][1], options.ignore)) if pair else None,
        )
        for text, pair in zip(texts, known or [None] * len(texts), strict=True)
    ]


def same(wanted: Line, found: Line, options: Options) -> bool:
    if same_text(wanted.compared, found.compared, options):
        return True
    if "wording" not in options.ignore or not (wanted.meaning and found.meaning):
        return False
    same_signal = wanted.meaning[0] == found.meaning[0]
    return same_signal and same_text(wanted.meaning[1], found.meaning[1], options)


def same_text(wanted: str, found: str, options: Options) -> bool:
    if wanted == found or options.tolerance is None:
        return wanted == found
    one, other = _pieces(wanted, options), _pieces(found, options)
    return (
        len(one) == len(other)
        and one[::2] == other[::2]
        and all(map(options.tolerates, map(float, one[1::2]), map(float, other[1::2])))
    )


def _pieces(text: str, options: Options) -> list[str]:
    """Text and numbers by turns, if there is a tolerance for numbers."""
    return re.split(f"({_number(options)})", text) if options.tolerance else [text]


def _number(options: Options) -> str:
    # Without its spaces, a line has its numbers hard against its words.
    return NUMBER.replace(r"\w", r"\d", 1) if "spacing" in options.ignore else NUMBER


def occurrences(text: str, line: str, options: Options, is_prompt: bool = False) -> list[range]:
    """Where the text stands in the line, and not as part of a longer word, number or symbol."""
    wanted, line = normalise(text, options.ignore), normalise(line, options.ignore)
    pieces = _pieces(wanted, options)
    body = f"({_number(options)})".join(map(re.escape, pieces[::2]))
    pattern = _start(wanted, options) + body + _end(wanted, options, is_prompt)
    return [
        range(*found.span())
        for found in re.finditer(pattern, line)
        if all(map(options.tolerates, map(float, pieces[1::2]), map(float, found.groups())))
    ]


def _start(wanted: str, options: Options) -> str:
    edge = r"\d" if "spacing" in options.ignore else r"\w"
    if re.match(r"\d", wanted):
        thousands = r"(?<!\d,)" if re.match(r"\d{3}(?!\d)", wanted) else ""
        return rf"(?<!{edge})(?<!-)(?<!-[$€£])(?<!^\.)(?<![\d\s$-]\.){thousands}"
    if re.match(r"[^\w\s]|_", wanted):
        return rf"(?<![{_symbols(wanted)}])" + (r"(?<!-)" if re.match(r".\d", wanted) else "")
    return rf"(?<!{edge})(?<!-)" if re.match(edge, wanted) else ""


def _end(wanted: str, options: Options, is_prompt: bool) -> str:
    edge, last = r"\d" if "spacing" in options.ignore else r"\w", wanted[-1:]
    if last.isdigit():
        return rf"(?!{edge}|\.\d|,\d{{3}}(?!\d)|[eE][-+]?\d)"
    if re.match(r"[^\w\s]|_", last):
        # Only a prompt may run straight on from the full stop that ends a message.
        run_on = last in ".!?" and "spacing" not in options.ignore and not is_prompt
        return rf"(?![.!?{_symbols(wanted)}])" + (r"(?!\w)" if run_on else "")
    return rf"(?!{edge}|\.\d)" if re.match(edge, last) else r"(?![.!?])"


def _symbols(text: str) -> str:
    return re.escape("".join(set(re.findall(r"[^\w\s]|_", text))))


def apart(text: str, options: Options) -> tuple[str, list[float]]:
    """A key by which lines that are the same within the tolerance sort next to each other."""
    pieces = _pieces(text, options)
    return "\0".join(pieces[::2]), [float(number) for number in pieces[1::2]]
