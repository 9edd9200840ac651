"""javac's messages, as findings, and the slips that it does not mention."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from grader.languages import braces
from grader.languages.explaining import MOST_PLACES, MOST_SEARCHED, PLACE, meaning, own_path
from grader.languages.java import meanings, sources
from grader.model.finding import Finding, Place, Reason
from grader.model.source import Source

LINT = "-Xlint:divzero,empty,fallthrough"
# Under a message stand its line, a caret, and perhaps the symbol that was not found.
_MESSAGE = re.compile(rf"^{PLACE}: (error|warning): (.*)(?:\n.*\n.*\n +symbol: +(.*))?", re.M)
_READER = re.compile(r"\bnew\s+(?:[\w.]*Scanner|[\w.]*InputStreamReader)\s*\(\s*System\s*\.\s*in\b")
_TEXT_COMPARED = re.compile(r'[=!]=\s*"|"\s*[=!]=')


class Message(NamedTuple):
    file: str
    line: int
    text: str


def messages(said: str, kind: str = "error") -> list[Message]:
    return [
        Message(file, int(line), f"{text}: {symbol}" if symbol else text)
        for file, line, level, text, symbol in _MESSAGE.findall(said[:MOST_SEARCHED])
        if level == kind or "-Werror" in said
    ]


def faulty_files(source: Source, said: str) -> set[str]:
    return {own_path(source, each.file) or each.file.removeprefix("./") for each in messages(said)}


def explain(source: Source, said: str, given: Mapping[str, str]) -> Finding:
    """`given` are the author's files, whose lines are not shown."""
    found = messages(said)
    return explain_messages(source, found, given) if found else _finding("", [], said.split("\n"))


def explain_messages(source: Source, found: list[Message], given: Mapping[str, str]) -> Finding:
    own = [(path, each) for each in found if (path := own_path(source, each.file))]
    places = [source.place(path, each.line, detail=each.text) for path, each in own]
    first = own[0][1] if own else found[0]
    if other_package := _other_package(source, first, given):
        return other_package
    words = meaning(meanings.ERRORS, first.text[:500])
    if own:
        return _finding(words, places, [])
    others = [f"{each.file.removeprefix('./')}: {each.text}" for each in found]
    return _finding(f"The course's own code cannot use it. {words}".strip(), [], others)


def warnings(source: Source, said: str) -> list[Place]:
    found = [
        Place(path, each.line, detail=words)
        for each in messages(said, "warning")
        if (path := own_path(source, each.file))
        and (words := meaning(meanings.WARNINGS, each.text))
    ]
    second = "a second reader of System.in, which misses all that the first has read ahead"
    found += [place._replace(detail=second) for place in readers(source)[1:2]]
    compared = "== asks whether two strings are one object; to compare their text, use equals"
    for path, text in source.files.items():
        code = braces.code_of(text)
        for name in sources.types(text):
            if void := re.search(rf"\bvoid\s+{re.escape(name)}\s*\(", code):
                detail = "with void before it, this is a method and not a constructor"
                found.insert(0, Place(path, braces.line_at(text, void.start()), detail=detail))
        for match in _TEXT_COMPARED.finditer(text):
            if "=" in code[match.start() : match.end()]:
                found.append(Place(path, braces.line_at(text, match.start()), detail=compared))
                break
    return found[:MOST_PLACES]


def readers(source: Source) -> list[Place]:
    """Where the program makes a Scanner, or the like, on its standard input."""
    return [
        source.place(path, braces.line_at(text, match.start()))
        for path, text in source.files.items()
        for match in list(_READER.finditer(braces.code_of(text)))[:MOST_PLACES]
    ]


def _other_package(source: Source, error: Message, given: Mapping[str, str]) -> Finding | None:
    """If a class was not found only because its file has another package line."""
    name = re.fullmatch(r"cannot find symbol: (?:class|variable) (\w+)", error.text)
    user = {**given, **source.files}.get(error.file.removeprefix("./"), "")
    for path, text in source.files.items():
        wanted, own = sources.package_of(user), sources.package_of(text)
        if name and name[1] in sources.types(text) and own != wanted:
            has = f"starts with package {own};" if own else "has no package line"
            needs = f"is in package {wanted}" if wanted else "has none"
            words = (
                f"{path} {has} and {error.file.removeprefix('./')}, which uses {name[1]}, {needs}. "
                "Classes see each other only if their package lines agree, or through an import."
            )
            return _finding(words, [source.place(path, sources.package_line(text) or 1)], [])
    return None


def _finding(words: str, places: list[Place], others: list[str]) -> Finding:
    facts = {"tool": "compiler", "messages": list(filter(None, others))[:MOST_PLACES]}
    return Finding(Reason.NO_COMPILE, {**facts, "meaning": words}, places[:MOST_PLACES], words)
