"""Run a suite's tests in one process after another, in any language.

The runner reports in events: `started` and `ended` name a test, and `error` says that none loads.
"""

import contextlib
import json
import os
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grader.execution.records import Job, Run
from grader.languages.program import Program
from grader.model.assignment import Limits
from grader.model.finding import Finding, Outcome, Reason

Event = Mapping[str, Any]

# From this many tests that ran away, each cuts the time of the others, down to the least.
_WHOLE_TIMEOUTS, _CUT, _LEAST_SECONDS = 2, 1 / 4, 0.5


def run_all(
    program: Program,
    tests: Sequence[str],
    limits: Limits,
    start: Callable[[Sequence[str], Limits], tuple[Run, list[Event]]],
    judge: Callable[[Event], Outcome],
) -> dict[str, Outcome]:
    """A test that ends or stalls the process fails alone, and the rest go on in a new one."""
    outcomes: dict[str, Outcome] = {}
    runaways = 0
    while pending := [test for test in tests if test not in outcomes]:
        run, events = start(pending, limits)
        started = [event["started"] for event in events if "started" in event]
        outcomes |= {e["ended"]: judge(e) for e in events if e.get("ended") in pending}
        errors = [event for event in events if "error" in event]
        ending = program.crash(run) or Finding(Reason.ENDED_PROGRAM)
        if started and started[-1] in pending and started[-1] not in outcomes:
            outcomes[started[-1]] = Outcome(ending)
        elif not outcomes.keys() & set(pending):
            loading = (judge(errors[0]).finding if errors else None) or ending
            outcomes |= dict.fromkeys(pending, Outcome(loading.having(stage="collecting")))
        runaways += ending.is_runaway
        if ending.is_runaway and runaways >= _WHOLE_TIMEOUTS:
            cpu, wall = limits.cpu_seconds, limits.wall_seconds
            needed = max(_LEAST_SECONDS, *(4 * each.time_used for each in outcomes.values()))
            share = min(1, max(_CUT, needed / cpu))
            limits = limits._replace(cpu_seconds=cpu * share, wall_seconds=wall * share)
    return outcomes


def sealed(program: Program, job: Callable[[str], Job]) -> tuple[Run, list[Event]]:
    """`job` is given a seal. Only lines that start with it are the runner's own."""
    seal, events = os.urandom(16).hex(), []
    run = program.sandbox.run(job(seal))
    for line in run.replies.decode(errors="replace").split("\n")[:-1]:
        if line.startswith(seal):
            with contextlib.suppress(ValueError):
                events.append(json.loads(line.removeprefix(seal)))
    return run, events
