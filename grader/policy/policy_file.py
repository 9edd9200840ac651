"""A policy's YAML to a `Policy`, or to every error in it at once."""

import zoneinfo
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import Any

from grader.assignment import validation
from grader.assignment.strict_yaml import StrictYaml, Where
from grader.model.errors import GraderError, Problem
from grader.model.text import decode, suggestion
from grader.policy import times
from grader.policy.lateness import FORMAT, Policy

_EXAMPLE = "2027-03-11T23:59:00-05:00"
_SCHEMA = {
    "type": "object",
    "required": ["format"],
    "additionalProperties": False,
    "properties": {
        "format": {"const": FORMAT},
        "due": {"type": "string"},
        "grace_minutes": {"type": "number", "minimum": 0, "maximum": 100_000},
        "late": {
            "type": "object",
            "required": ["percent_per_day"],
            "additionalProperties": False,
            "properties": {"percent_per_day": {"type": "number", "minimum": 0, "maximum": 100}},
        },
        "cutoff": {"type": "string"},
        "attempts": {"type": "integer", "minimum": 1},
        "timezone": {"type": "string"},
    },
}


def read(path: Path) -> Policy:
    problems: list[Problem] = []

    def note(line: int, _: Where, message: str) -> None:
        problems.append(Problem(str(path), line, message))

    def complain(where: Where, message: str) -> None:
        note(parsed.lines.get(where, 1), where, message)

    parsed = StrictYaml(decode(path.read_bytes()), note, has_times=True)
    if not problems:
        for where, message in validation.errors_against(parsed.data, _SCHEMA):
            complain(where, message)
    policy = Policy() if problems else _policy(parsed.data, complain)
    if problems:
        lines = map(str, sorted(problems))
        raise GraderError("\n".join(["The policy has errors, so nothing was changed.", *lines]))
    return policy


def _policy(data: dict[str, Any], complain: Callable[[Where, str], None]) -> Policy:
    def moment(key: str) -> datetime | None:
        if key not in data:
            return None
        try:
            found = times.parse(data[key])
        except ValueError:
            found = None
        if found is None or not 2000 <= found.year < 3000:
            complain((key,), f"{key} must be a real date with its time and zone, as {_EXAMPLE}.")
        elif found.tzinfo is None:
            complain((key,), f"{key} has no zone. End it with its offset from UTC, as {_EXAMPLE}.")
        else:
            return found
        return None

    due, cutoff = moment("due"), moment("cutoff")
    if due and cutoff and cutoff < due:
        complain(("cutoff",), "cutoff is earlier than due.")
    if "due" not in data:
        for key in data.keys() - {"format", "attempts"}:
            complain((key,), f"{key} has no effect without due.")
        if len(data) == 1:
            complain((), "The policy is empty. Give due, or attempts.")
    if "timezone" in data and data["timezone"] not in (known := zoneinfo.available_timezones()):
        fix = suggestion(data["timezone"], known, "Give a name such as America/New_York.")
        fix = fix if known else "This machine has no list of them. Run: pip install tzdata"
        complain(("timezone",), f"There is no such timezone. {fix}")
    percent = data.get("late", {}).get("percent_per_day", 0)
    grace, zone = data.get("grace_minutes", 0), data.get("timezone", "")
    return Policy(due, grace, percent, cutoff, data.get("attempts"), zone)
