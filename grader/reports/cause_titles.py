"""A title for what a student got wrong, which is the same for all who went wrong in that way."""

import difflib
import re
from collections.abc import Iterator

from grader.model.diagnosis import Fault
from grader.model.finding import Finding, Reason
from grader.model.source import Files
from grader.model.text import printable, shorten
from grader.reports import pointers
from grader.reports.layout import Line

_UNBUILT = (Reason.SYNTAX_ERROR, Reason.NO_COMPILE, Reason.NO_BUILD)
_EMPTY: list[tuple[object, str]] = [
    ([], "list"),
    ({"$tuple": []}, "tuple"),
    ("", "text"),
    ({}, "dict"),
]
_AROUND, _MOST_LINES, _MOST_LINE = 8, 40, 120


def title(finding: Finding, fault: Fault | None) -> str:
    """Empty if nothing is known but that a case failed."""
    if finding.reason in _UNBUILT:
        return f"does not build: {_first_error(finding)}"
    call = finding.facts.get("call", ("", ()))
    given = call[1] if isinstance(call[1], list) else ()
    empty = next((f" for an empty {kind}" for value, kind in _EMPTY if value in given), "")
    name = (fault.function if fault else "") or call[0] or finding.facts.get("function", "")
    symptom = _symptom(finding)
    told = (each._replace(names=()) for each in (fault.pointers if fault else ()))
    idea = next(filter(None, map(pointers.title, told)), "")
    if idea and name and not (empty and symptom):
        return f"{name}: {idea}"
    if empty and not symptom:
        symptom = "is wrong"
    return f"{name or 'the program'} {symptom}{empty}" if symptom else ""


def listing(files: Files, repaired: Files, fault: Fault) -> list[Line]:
    """The lines around a fault, with its repair if there is one."""
    text, marked = files.get(fault.file, ""), [each.place.line for each in fault.pointers]
    old, new = text.split("\n"), repaired.get(fault.file, text).split("\n")

    def rows() -> Iterator[tuple[int, str, str]]:
        for kind, a, b, c, d in difflib.SequenceMatcher(None, old, new).get_opcodes():
            yield from ((n + 1, "" if kind == "equal" else "was ", old[n]) for n in range(a, b))
            yield from ((b, "now", new[n]) for n in (range(c, d) if kind != "equal" else ()))

    near = (row for row in rows() if any(abs(row[0] - line) <= _AROUND for line in marked))
    return [
        Line(
            label if label == "now" else f"{label}{number}",
            shorten(printable(code[:500]), _MOST_LINE),
        )
        for number, label, code in near
        if code.strip()
    ][:_MOST_LINES]


def _symptom(finding: Finding) -> str:
    if finding.is_runaway:
        return "does not end"
    if finding.reason is Reason.EXCEPTION:
        return f"raises {shorten(printable(str(finding.facts['kind'])), 60)}"
    nothing = "None" if finding.facts.get("notation") == "python" else "nothing"
    return {
        Reason.RETURNED_NOTHING: f"returns {nothing}",
        Reason.NO_FUNCTION: "is missing",
        Reason.SIGNAL: "crashes",
        Reason.UNDEFINED_BEHAVIOUR: "has undefined behaviour",
        Reason.LEAK: "leaks memory",
    }.get(finding.reason, "")


def _first_error(finding: Finding) -> str:
    """Without the names and numbers that differ from one program to the next."""
    facts = finding.facts
    if meaning := facts.get("meaning"):
        return str(meaning).partition(". ")[0].rstrip(".")
    said = [
        facts.get("error"),
        *(place.detail for place in finding.places),
        *facts.get("messages", ()),
    ]
    built = list(facts.get("build_output", ()))
    said += [line.partition("error")[2].lstrip(": ") for line in built if "error" in line] or built
    first = next(filter(None, said), "")
    return shorten(printable(re.sub(r"(?<=['‘`])\w+(?=['’])|\d+", "...", first[:500])), _MOST_LINE)  # noqa: RUF001
