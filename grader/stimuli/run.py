"""Run the whole program once, with its standard input on a pipe."""

from typing import Any

from grader.languages.program import Launch
from grader.matchers.demands import first_unmet
from grader.model.checks import LOCATE, Io, stdin_of
from grader.model.finding import Finding, Outcome, Reason
from grader.model.observation import Observation
from grader.stimuli import checker, crashes
from grader.stimuli.context import TrialContext, answered, is_open
from grader.stimuli.shrinking import shrink

_MOST_SHRINKING_RUNS = 80


def observe(check: Io, context: TrialContext) -> Observation | Finding:
    launch = Launch(arguments=check.arguments, sanitize=check.sanitize)
    job = context.job(launch, check.stdin, check.demands)
    if isinstance(job, Finding):
        return job
    if check.checker and "files" in check.checker.parameters:
        job = job._replace(watched=[*job.watched, "*"])
    return context.observation(context.run(job))


def judge(check: Io, context: TrialContext) -> Outcome:
    seen = observe(check, context)
    if isinstance(seen, Finding):
        return Outcome(seen)
    finding = _fault(check, seen, context)
    if finding is None:
        return Outcome()
    fraction, behaviour = finding.facts.get("fraction", 0), finding.behaviour
    if not finding.is_runaway and (smaller := _smaller(check, finding, context)):
        check, seen, finding = smaller
    if finding is seen.ending:

        def sanitized() -> Finding | None:
            again = observe(check._replace(sanitize=LOCATE), context)
            return None if isinstance(again, Finding) else again.ending

        finding = crashes.located(finding, context, sanitized).having(printed=seen.stdout)
    elif seen.status and finding.facts.get("channel") != "stderr":
        finding = finding.having(errors=seen.stderr)
    finding = finding.having(arguments=check.arguments, stdin=check.stdin)
    return Outcome(finding._replace(behaviour=behaviour), fraction)


def _fault(check: Io, seen: Observation, context: TrialContext) -> Finding | None:
    finding = first_unmet(check.demands, seen, context.options)
    if finding or check.checker is None:
        return finding
    expected = next((d.expected for d in check.demands if d.channel == "stdout"), None)
    given = {"stdin": check.stdin, "arguments": check.arguments, "expected": expected}
    finding = checker.judge(check.checker, context, **given, **seen._replace(ending=None)._asdict())
    return finding and finding.having(output=seen.stdout)


def _smaller(
    check: Io, finding: Finding, context: TrialContext
) -> tuple[Io, Observation, Finding] | None:
    """The same kind of failure on a smaller input, which the reference has answered."""
    reference = context.on_reference() if check.parts and context.explains else None
    tries = iter(range(_MOST_SHRINKING_RUNS))

    def first_failing(
        rows: list[list[Any]],
    ) -> tuple[list[Any], tuple[Io, Observation, Finding]] | None:
        for row, _ in zip(rows, tries, strict=False):
            parts = [
                part._replace(value=value) for part, value in zip(check.parts, row, strict=True)
            ]
            asked = check._replace(
                stdin=stdin_of(parts), demands=[check.demands[0]._replace(expected=None)]
            )
            smaller = with_answers(asked, reference) if reference else finding
            if isinstance(smaller, Io) and isinstance(
                seen := observe(smaller, context), Observation
            ):
                found = _fault(smaller, seen, context)
                if found and found.is_runaway:
                    return None
                if found and bool(seen.ending) == bool(
                    finding.places or finding.reason is Reason.SIGNAL
                ):
                    return row, (smaller, seen, found)
        return None

    row, bounds = [part.value for part in check.parts], [part.bounds for part in check.parts]
    return shrink(row, bounds, first_failing) if reference else None


def with_answers(check: Io, context: TrialContext) -> Io | Finding:
    # Even if the case states everything, the run shows how long an honest program takes.
    seen = observe(check._replace(sanitize=False), context)
    if not any(map(is_open, check.demands)):
        return check
    demands = seen if isinstance(seen, Finding) else seen.ending or answered(check.demands, seen)
    return demands if isinstance(demands, Finding) else check._replace(demands=demands)
