"""A finding's facts as lines: first what was sent, then where it went wrong, then how."""

import shlex
from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from grader.matchers import screen
from grader.model.finding import Finding, Reason
from grader.model.text import count, is_binary, printable, shorten
from grader.reports import remarks
from grader.reports.layout import WIDTH, Line, block, difference, listing, with_ends
from grader.reports.values import call_parts, show

Facts = Mapping[str, Any]

_MOST_LINES = 70
_MOST_LINE = 200
_MOST_FILES = 3
_MOST_LISTED = 12
_MOST_DIALOGUE = 36
_MOST_ALIGNED = 14
_MOST_STEPS = 12
# Facts that are shown as they are, with their labels.
_PLAIN = {
    "error": "error",
    "untrue": "not true",
    "found": "found",
    "because": "because",
    "also_got": "also got",
    "extra": "extra",
    "in_line": "line",
    "in_file": "in",
    "note": "note",
}
_LISTED = {
    "uploaded": "found",
    "links": "links",
    "build_output": "build",
    "not_written": "not written",
    "not_caught": "not caught",
}


def lines(finding: Finding) -> list[Line]:
    """Whatever a student printed is now short, and cannot drive a terminal."""
    shown = [*_sent(finding), *_places(finding), *_compared(finding), *_remarks(finding.facts)]
    if len(shown) > _MOST_LINES:
        shown = [*shown[:10], Line("", "..."), *shown[11 - _MOST_LINES :]]
    return [
        Line(label, shorten(printable(text[: _MOST_LINE + 1]), _MOST_LINE), column)
        for label, text, column in shown
    ]


def _sent(finding: Finding) -> Iterator[Line]:
    facts = finding.facts
    if facts.keys() & {"call", "stdin", "dialogue"}:
        for name, text in list(facts.get("case_files", {}).items())[:_MOST_FILES]:
            yield Line("file", shorten(printable(f"{name} holds {_content(text)}"), WIDTH))
    if facts.get("arguments"):
        yield Line("arguments", shlex.join(facts["arguments"]))
    steps = facts.get("steps", ())
    if len(steps) > _MOST_STEPS:
        yield from _call("first", steps[0], facts)
        yield Line("", f"... {count(len(steps) - _MOST_STEPS, 'more step')} ...")
    for number, step in enumerate(steps[1 - _MOST_STEPS :] if len(steps) > _MOST_STEPS else steps):
        yield from _call("then" if number or len(steps) > _MOST_STEPS else "first", step, facts)
    if "call" in facts:
        yield from _call("called", facts["call"], facts)
    if "stdin" in facts:
        yield from block("input", facts["stdin"], first=3, last=13, spaces=True)
        if facts["stdin"] and not facts["stdin"].endswith("\n"):
            yield Line("", "(with no newline after the last line)")
    if facts.get("test_line"):
        yield Line("test", facts["test_line"])
    yield from _dialogue(facts.get("dialogue", ()), finding.is_runaway)
    if facts.get("printed", "").strip():
        # Where a runaway was stopped differs from run to run, so only its start is shown.
        yield from block("printed", facts["printed"], first=3, last=0 if finding.is_runaway else 5)


def _content(text: str) -> str:
    if is_binary(text):
        return "binary data"
    lines = text.splitlines()
    if len(lines) > 1 and len(set(lines)) == 1:
        return f'"{lines[0]}" on each of its {len(lines):,} lines'
    return f'"{text[:WIDTH]}"'


def _call(label: str, call: tuple[str, Any], facts: Facts) -> Iterator[Line]:
    name, arguments = call_parts(*call, facts["notation"])
    whole = name if arguments is None else f"{name}({', '.join(arguments)})"
    if len(whole) <= WIDTH + 20 or not arguments:
        yield Line(label, whole)
        return
    yield Line(label, f"{name}(")
    for argument in arguments:
        if len(argument) > _MOST_LINE - 10:
            argument = f"{argument[:WIDTH]} ... {argument[-WIDTH // 2 :]}"
        yield Line("", f"    {argument},")
    yield Line("", ")")


def _dialogue(exchanges: Sequence[tuple[str | None, str, bool]], cut_short: bool) -> list[Line]:
    lines = []
    for number, (typed, output, _) in enumerate(exchanges, 1):
        if number > 1:
            what = "(the end of the input)" if typed is None else typed or "(an empty line)"
            lines.append(Line("typed", with_ends(what)))
        last = 0 if cut_short and number == len(exchanges) else 5
        if text := "\n".join(line for line in screen.searched_lines(output) if line.strip()):
            lines += block("printed", text, first=3, last=last)
    if len(lines) > _MOST_DIALOGUE:
        typed_at = [index for index, line in enumerate(lines) if line.label == "typed"]
        start = next((index for index in typed_at if len(lines) - index <= _MOST_DIALOGUE), 0)
        lines = [Line("earlier", "..."), *lines[start:]]
    return lines


def _places(finding: Finding) -> Iterator[Line]:
    for place in finding.places:
        remark = remarks.remark(finding.reason, place)
        after = f": {remark}" if remark else f", in {place.function}" if place.function else ""
        yield Line("at", f"{place.file}, line {place.line}{after}")
        if place.code:
            yield Line("", f"    {place.code}")
        if place.detail and not remark:
            yield Line(finding.facts["tool"], place.detail)
    for message in finding.facts.get("messages", ()):
        yield Line(finding.facts["tool"], message)
    if more := finding.facts.get("more_places"):
        yield Line("and", count(more, "more place"))


def _compared(finding: Finding) -> Iterator[Line]:
    facts = finding.facts

    def shown(*items: Any) -> str:
        return ", ".join(show(item, facts.get("notation", "python")) for item in items)

    familiar = facts.get("familiar", "")
    if "expected_value" in facts:
        yield from difference(
            shown(facts["expected_value"]), shown(facts["value"]), familiar=familiar
        )
    elif len(facts.get("compared", ())) == 2:
        # A test does not say which of the two is the expected one.
        yield from difference(facts["compared"][0], facts["compared"][1], ("compared", "with"))
    elif "awaited" in facts:
        for number, text in enumerate(facts["awaited"]):
            yield Line("or" if number else "expected", text)
    elif finding.reason in (Reason.NO_EXCEPTION, Reason.CHECKER_FAILED) and "value" in facts:
        yield Line("returned", shown(facts["value"]))
    elif "strays" in facts:
        yield Line("expected", f"one of {shown(*facts['allowed'])}")
        yield Line("got", shown(*facts["strays"][:5]))
    elif "missed" in facts:
        yield Line("never got", shown(*facts["missed"]))
        yield Line("only got", shown(*facts["seen"]))
    elif finding.reason in (Reason.OTHER_SIGNAL, Reason.UNMET_DEMAND):
        yield from (Line(key, str(facts[key])) for key in ("expected", "got") if key in facts)
    elif "got" in facts:
        yield from difference(facts["expected"], facts["got"], familiar=familiar)
    elif close := _closest(facts):
        yield from difference(facts["expected"], close, ("expected", "closest"), familiar)
    elif "expected" in facts:
        yield from block("expected", facts["expected"])
    if "output" in facts:
        yield from block("got", facts["output"], first=5, last=3)
    yield from _aligned(facts.get("aligned", ()), "got" in facts)
    if finding.reason is Reason.ENDED_EARLY:
        yield from (Line("expected", text) for text in facts["unsaid"])
        typing = "" if facts["next"] is None else f', and we type "{facts["next"]}"'
        yield Line("then" if facts["unsaid"] else "expected", f"it asks for input{typing}")


def _closest(facts: Facts) -> str:
    if "among" not in facts:
        return ""
    import difflib

    lines = [line.strip()[:_MOST_LINE] for line in facts["among"]]
    return "".join(difflib.get_close_matches(facts["expected"], lines, n=1, cutoff=0.5))


def _aligned(rows: Sequence[tuple[str, str]], after_others: bool) -> Iterator[Line]:
    if rows and after_others:
        yield Line("", "")
    for label, text in rows[:_MOST_ALIGNED]:
        blank = "(an empty line)" if label in ("missing", "extra") else ""
        shown = shorten(text if text.strip() else blank, WIDTH)
        yield Line("", "...") if label == "gap" else Line(label, shown)
    if len(rows) > _MOST_ALIGNED:
        yield Line("", "...")


def _remarks(facts: Facts) -> Iterator[Line]:
    yield from (Line(label, facts[key]) for key, label in _PLAIN.items() if facts.get(key))
    for key, label in _LISTED.items():
        items = list(facts.get(key, ()))
        yield from listing(
            label, items if len(items) <= _MOST_LISTED else [*items[:_MOST_LISTED], "..."]
        )
    if "passes_alone" in facts:
        earlier = "the first" if facts["steps"] else count(facts["passes_alone"], "earlier call")
        yield Line("note", f"alone, this call is right. It goes wrong after {earlier}: look for")
        yield Line("", "something that is kept between calls, such as a global or a default value")
    if facts.get("errors", "").strip():
        yield from block("errors", facts["errors"], first=6)
    if "tally" in facts:
        wrong, tried = facts["tally"]
        which = "; this is the simplest" if wrong > 1 else ""
        which = "; this is one of them, made smaller" if "is_shrunk" in facts else which
        yield Line("failed on", f"{wrong:,} of {count(tried, 'input')}{which}")
    for place in facts.get("warnings", ()):
        yield Line("warning", f"{place.file}, line {place.line}: {place.detail}")
