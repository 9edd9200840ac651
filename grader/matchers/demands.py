"""Hold an observation to all that a case demands of it."""

import functools
import importlib
from collections.abc import Iterable
from types import ModuleType

from grader.matchers.options import Options
from grader.model.checks import Demand
from grader.model.finding import Finding
from grader.model.observation import Observation


def first_unmet(demands: Iterable[Demand], seen: Observation, options: Options) -> Finding | None:
    """A bad ending fails, unless a matcher with `EXCUSES_ENDING` is there to judge it."""
    demands = list(demands)
    excused = any(getattr(_matcher(each.matcher), "EXCUSES_ENDING", False) for each in demands)
    if seen.ending and not excused:
        return seen.ending
    for matcher, channel, expected in demands:
        module = _matcher(matcher)
        got = seen if getattr(module, "EXCUSES_ENDING", False) else getattr(seen, channel)
        finding: Finding | None = module.match(expected, got, options)
        if finding:
            return finding if finding is seen.ending else _on(channel, finding)
    return None


def _on(channel: str, finding: Finding) -> Finding:
    return finding._replace(facts={"channel": channel, **finding.facts})


@functools.cache
def _matcher(name: str) -> ModuleType:
    return importlib.import_module(f"grader.matchers.{name}")
