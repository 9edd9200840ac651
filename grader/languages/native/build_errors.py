"""The compiler's and the linker's messages, as findings."""

import re

from grader.languages import braces
from grader.languages.explaining import (
    MOST_PLACES,
    MOST_SEARCHED,
    PLACE,
    in_own_files,
    meaning,
    own_path,
)
from grader.languages.native import harness, meanings
from grader.model.finding import Finding, Place, Reason
from grader.model.source import Source

_ERROR = re.compile(rf"^{PLACE}(?::\d+)?: (?:fatal )?error: (.*)", re.MULTILINE)
_WARNING = re.compile(rf"^{PLACE}:\d+: warning: (.{{0,500}})", re.MULTILINE)
_LINKER = re.compile(
    r"(?:undefined reference|multiple definition|duplicate symbol|error: )[^;\n]*"
    r"|(?<=^  )\S.*(?=, referenced from)",
    re.MULTILINE,
)
_LINKER_SUMMARY = re.compile("ld returned|linker command failed")
_SYMBOL = re.compile(r"""(?:reference to|definition of|symbol:?) ['`]?(\w+)|^"?_(\w+)""")


def first_own(source: Source, messages: str) -> tuple[str, str] | None:
    """The file and line of the compiler's first error, if the student's code alone is at fault."""
    found = _ERROR.search(messages[:MOST_SEARCHED])
    own = found and own_path(source, found[1]) and harness.FILE not in messages
    return (found[1], found[2]) if found and own else None


def explain(source: Source, messages: str) -> Finding:
    messages = messages[:MOST_SEARCHED]
    errors = in_own_files(source, _ERROR.findall(messages))
    places = [source.place(file, int(n), detail=said) for file, n, said in errors[:MOST_PLACES]]
    # The linker's lines start with the name of a temporary file, which changes every time.
    linker = () if errors else dict.fromkeys(_LINKER.findall(messages))
    kept = [line for line in linker if not _LINKER_SUMMARY.search(line)][:MOST_PLACES]
    first = errors[0][2][:500] if errors else messages[:4000]
    words = meaning(meanings.ERRORS, first)
    if kept and words != meanings.NO_MAIN:
        places = _first_mention(source, kept[0])
    facts = {"tool": "compiler", "messages": kept, "meaning": words}
    if "-Werror" in first:
        facts["note"] = "this assignment's compiler flags make that warning an error"
    return Finding(Reason.NO_COMPILE, facts, places, words)


def warnings(source: Source, messages: str) -> list[Place]:
    """What is uninitialised comes first, since it explains the most."""
    found = in_own_files(source, _WARNING.findall(messages[:MOST_SEARCHED]))
    found.sort(key=lambda each: "uninitialized" not in each[2])
    places = (
        Place(file, int(line), detail=words)
        for file, line, said in found
        if (words := meaning(meanings.WARNINGS, said))
    )
    return list(dict.fromkeys(places))[:MOST_PLACES]


def _first_mention(source: Source, message: str) -> list[Place]:
    """The linker names a symbol, and no line."""
    symbol = _SYMBOL.search(message)
    name = re.compile(rf"\b{symbol[1] or symbol[2]}\b") if symbol else None
    for path, text in source.files.items():
        if name and (found := name.search(braces.code_of(text))):
            return [source.place(path, braces.line_at(text, found.start()))]
    return []
