"""Write YAML as a person would, and add to a file without disturbing what it holds."""

import re
from collections.abc import Sequence
from typing import Any

import yaml

from grader.model.assignment import Session
from grader.model.errors import GraderError


def quote(text: str) -> str:
    """In double quotes, on one line, with an escape for whatever cannot be seen."""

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
    return ["session:", *(f"  - {step}" for step in steps + ["end: true"] * session.must_end)]


def case_lines(name: str, points: float, body: Sequence[str]) -> list[str]:
    return [
        f"- name: {quote(name)}",
        *(f"  {line}" for line in (f"points: {_plain(points)}", *body)),
    ]


def with_case(text: str, lines: Sequence[str], points: float) -> str:
    """The text of a valid assignment, with one more case at its end and its total raised."""
    root: Any = yaml.compose(text, yaml.SafeLoader)
    parts = {key.value: value for key, value in root.value}
    cases = parts["cases"]
    if cases.flow_style:
        raise GraderError(
            "A case cannot be added to cases that are written in [ ]. "
            "Write each on a line of its own, after a dash."
        )
    # Comments at the margin belong to the key that follows the list.
    end = cases.end_mark.index
    end -= cases.end_mark.column if end < len(text) else 0
    head = text[:end]
    margin = re.search(r"(?<=\n)(#.*\n|\n)*\Z", head) if end < len(text) else None
    end = margin.start() if margin else end
    first = re.search(r"(?m)^ *(?=-\s)", text[text.rfind("\n", 0, cases.start_mark.index) + 1 :])
    added = "".join(f"{first[0] if first else ''}{line}\n" for line in lines)
    edits = [(end, end, "\n" * (not text[:end].endswith("\n")) + "\n" + added)]
    if total := parts.get("total"):
        raised = _plain(float(total.value) + points)
        edits.append((total.start_mark.index, total.end_mark.index, raised))
    for start, stop, new in sorted(edits, reverse=True):
        text = text[:start] + new + text[stop:]
    return text


def _plain(number: float) -> str:
    return f"{number:.6f}".rstrip("0").rstrip(".")
