"""A policy, and how late it finds one submission. A day is 24 hours."""

import json
import math
from datetime import datetime, timedelta
from typing import NamedTuple

from grader.policy import times

FORMAT = 1
# Its name in a bundle.
FROZEN_FILE = "policy.json"


class Policy(NamedTuple):
    """Its times have their zone."""

    due: datetime | None = None
    grace_minutes: float = 0
    percent_per_day: float = 0
    cutoff: datetime | None = None
    attempts: int | None = None
    # Of the times in a download that gives them without one.
    timezone: str = ""


class Lateness(NamedTuple):
    submitted: datetime
    # The student's own, with any extension.
    due: datetime
    is_extended: bool
    days: int
    percent: float
    # The student's own cut-off, if the work came after it.
    missed_cutoff: datetime | None

    def penalty(self, earned: float) -> float:
        """Rounded down to 0.01."""
        if self.percent >= 100:
            return earned
        return math.floor(round(earned * self.percent, 6)) / 100


def judge(policy: Policy, submitted: datetime, extension: timedelta) -> Lateness | None:
    """The extension and the grace period both move the due date and the cut-off."""
    if policy.due is None:
        return None
    due = policy.due + extension
    counted = submitted - timedelta(minutes=policy.grace_minutes)
    days = max(0, -((due - counted) // timedelta(days=1)))
    cutoff = policy.cutoff and policy.cutoff + extension
    missed = cutoff if cutoff and counted > cutoff else None
    percent = 100 if missed else min(100, round(days * policy.percent_per_day, 6))
    return Lateness(submitted.astimezone(due.tzinfo), due, bool(extension), days, percent, missed)


def freeze(policy: Policy) -> bytes:
    """For a bundle, which carries the engine that reads it, and no YAML."""
    return json.dumps({"format": FORMAT, **policy._asdict()}, default=datetime.isoformat).encode()


def thaw(data: bytes) -> Policy:
    fields = {key: value for key, value in json.loads(data).items() if key != "format"}
    due, cutoff = (fields[key] and times.parse(fields[key]) for key in ("due", "cutoff"))
    return Policy(**fields)._replace(due=due, cutoff=cutoff)
