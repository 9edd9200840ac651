"""Write YAML as a person would, and add to a file without disturbing what it holds."""

import json
import re
from collections.abc import Sequence
from typing import Any

import yaml

from grader.model.checks import Session
from grader.model.errors import GraderError
from grader.model.text import number


def quote(text: str) -> str:
    """On one line, with an escape for whatever cannot be seen."""
    if text.isprintable() and ('"' in text or "\\" in text):
        return "'" + text.replace("'", "''") + "'"

    def spell(char: str) -> str:
        if char in '"\\':
            return f"\\{char}"
        return char if char.isprintable() else ascii(char)[1:-1]

    return f'"{"".join(map(spell, text))}"'


def session_lines(session: Session) -> list[str]:
    steps = []
    for turn in session.turns:
        if turn.send is not None:
            steps.append(f"send: {quote(turn.send)}")
        steps += [f"expect: {quote(expect.text)}" for expect in turn.expect]
        steps += [f"line: {quote(line)}" for line in turn.lines or ()]
    steps += {"ends": ["end: true"], "waits": ["wait: true"]}.get(session.then, [])
    return ["session:", *(f"  - {step}" for step in steps)]


def case_lines(name: str, points: float, body: Sequence[str]) -> list[str]:
    return [
        f"- name: {quote(name)}",
        *(f"  {line}" for line in (f"points: {number(points)}", *body)),
    ]


def with_case(text: str, lines: Sequence[str], points: float) -> str:
    """The text of a valid assignment, with one more case at its end and its total raised."""
    root: Any = yaml.compose(text, yaml.SafeLoader)
    parts = {key.value: value for key, value in root.value}
    cases = parts["cases"]
    at, added = (_into_brackets if cases.flow_style else _under_dashes)(text, cases, lines)
    edits = [(at, at, added)]
    if total := parts.get("total"):
        raised = number(float(total.value) + points)
        edits.append((total.start_mark.index, total.end_mark.index, raised))
    for start, stop, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[stop:]
    return text


def _under_dashes(text: str, cases: Any, lines: Sequence[str]) -> tuple[int, str]:
    at = cases.end_mark.index
    if at < len(text):
        # Comments at the margin, and a blank line above them, belong to the key that follows.
        at -= cases.end_mark.column
        margin = re.search(r"(?<=\n)\n*#.*\n(#.*\n|\n)*\Z", text[:at])
        at = margin.start() if margin else at
    dash = re.compile(r"(?m)^ *(?=-\s)").search(
        text, cases.start_mark.index - cases.start_mark.column
    )
    gap = "" if text[:at].endswith("\n\n") else "\n" if text[:at].endswith("\n") else "\n\n"
    return at, gap + "".join(f"{dash[0] if dash else ''}{line}\n" for line in lines)


def _into_brackets(text: str, cases: Any, lines: Sequence[str]) -> tuple[int, str]:
    at = cases.end_mark.index - 1
    before = [token for token in yaml.scan(text) if token.start_mark.index < at][-1]
    comma = "" if isinstance(before, yaml.FlowEntryToken) else ", "
    try:
        (case,) = yaml.safe_load("\n".join(lines))
    except (yaml.YAMLError, ValueError) as error:
        raise GraderError(f"This case cannot be added. It is not valid YAML: {error}") from None
    return at, comma + _on_one_line(case)


def _on_one_line(value: object) -> str:
    if isinstance(value, dict):
        pairs = (f"{quote(str(key))}: {_on_one_line(item)}" for key, item in value.items())
        return f"{{{', '.join(pairs)}}}"
    if isinstance(value, list):
        return f"[{', '.join(map(_on_one_line, value))}]"
    return quote(value) if isinstance(value, str) else json.dumps(value)
