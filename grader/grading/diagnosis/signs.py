"""What the source and a finding show without another run, in any language."""

import contextlib
import re
from collections.abc import Collection, Iterator, Mapping

from grader.languages.experiments import Definition
from grader.languages.program import Program
from grader.model.diagnosis import Basis, Pointer
from grader.model.errors import ToolMissingError
from grader.model.finding import Finding, Reason
from grader.model.outline import TooComplexError
from grader.model.source import Source
from grader.model.values import dumps

_TO_DO = re.compile(r"(#|//|/\*)\W*(TODO|FIXME)\b", re.IGNORECASE)
_EMOJI_STYLE = "\ufe0f"
_CRASHES = (
    Reason.EXCEPTION,
    Reason.SIGNAL,
    Reason.UNDEFINED_BEHAVIOUR,
    Reason.ENDLESS_LOOP,
)


def not_started(program: Program, name: str, definition: Definition | None) -> list[Pointer]:
    """A function that works nothing out, and takes no notice of what it is given."""
    with contextlib.suppress(ToolMissingError, TooComplexError, NotImplementedError):
        for function in program.outline().named([name])[-1:] if definition else ():
            body = " ".join(statement for statement, _ in function.statements)
            used = {word for word, _ in function.parameters} & set(
                re.findall(r"\w+", body.replace("return", " "))
            )
            is_idle = not used if function.parameters else body in ("", "pass", "...", "return")
            if function.is_stub and is_idle:
                return [
                    Pointer(
                        program.source.place(*function.position), "trace", "not started", [name]
                    )
                ]
    return []


def unfinished(source: Source, name: str, definition: Definition | None) -> list[Pointer]:
    if definition is None:
        return []
    lines = source.files[definition.file].split("\n")
    marked = (
        n for n in range(definition.first, definition.last + 1) if _TO_DO.search(lines[n - 1])
    )
    return [Pointer(source.place(definition.file, n), "trace", "to do", [name]) for n in marked][:1]


def crash(finding: Finding) -> list[Pointer]:
    """Not an assert of the student's own, nor a leak: their lines are seldom those at fault."""
    basis: Basis = "trace" if finding.reason is Reason.ENDLESS_LOOP else "crash"
    places = finding.places[-1:] if finding.reason in _CRASHES else ()
    return [Pointer(place, basis, "shown") for place in places]


def characters(
    source: Source, lines: Mapping[str, Collection[int]], finding: Finding
) -> Iterator[Pointer]:
    """A character that should be printed or returned, and that the file holds in a spoilt form."""
    wanted = (finding.facts.get(key, "") for key in ("expected", "expected_value", "unsaid"))
    got = dumps([finding.facts.get(key, "") for key in ("got", "value")])
    for letter in sorted({each for each in dumps(list(wanted)) if each > "\x7f"} - {_EMOJI_STYLE}):
        misread = (
            letter.encode().decode(each, "replace")[:2]
            for each in ("cp1252", "latin-1", "mac_roman")
        )
        forms = {letter + _EMOJI_STYLE: "emoji style", **dict.fromkeys(misread, "encoding")}
        is_lost = "?" in got and all(
            letter not in text and "\\u" not in text for text in source.files.values()
        )
        is_lost = is_lost and "?" not in dumps(
            finding.facts.get("expected_value", finding.facts.get("expected", ""))
        )
        for file, numbers in lines.items():
            texts = source.files[file].split("\n")
            for number in (n for n in sorted(numbers) if n <= len(texts)):
                idea = next((idea for form, idea in forms.items() if form in texts[number - 1]), "")
                if (
                    not idea
                    and is_lost
                    and re.search(
                        r"""\]\s*=\s*["']\?["']|^\w+\s*=\s*["']\?["']""", texts[number - 1]
                    )
                ):
                    idea = "lost"
                if idea:
                    yield Pointer(source.place(file, number), "trace", idea, [letter])
                    return
