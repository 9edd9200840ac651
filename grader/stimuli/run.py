"""Run the whole program once, with its standard input on a pipe."""

from grader.languages.program import Launch
from grader.matchers.demands import first_unmet
from grader.model.checks import Io
from grader.model.finding import Finding, Outcome
from grader.model.observation import Observation
from grader.stimuli import crashes
from grader.stimuli.context import TrialContext, answered, is_open


def observe(check: Io, context: TrialContext) -> Observation | Finding:
    launch = Launch(arguments=check.arguments, sanitize=check.sanitize)
    job = context.job(launch, check.stdin, check.demands)
    return job if isinstance(job, Finding) else context.observation(context.run(job))


def judge(check: Io, context: TrialContext) -> Outcome:
    seen = observe(check, context)
    if isinstance(seen, Finding):
        return Outcome(seen)
    finding = first_unmet(check.demands, seen, context.options)
    if finding is None:
        return Outcome()
    if finding is seen.ending:

        def sanitized() -> Finding | None:
            again = observe(check._replace(sanitize=True), context)
            return None if isinstance(again, Finding) else again.ending

        finding = crashes.located(finding, context, sanitized).having(printed=seen.stdout)
    elif seen.status and finding.facts["channel"] != "stderr":
        finding = finding.having(errors=seen.stderr)
    return Outcome(finding.having(arguments=check.arguments, stdin=check.stdin))


def with_answers(check: Io, context: TrialContext) -> Io | Finding:
    # Even if the case states everything, the run shows how long an honest program takes.
    seen = observe(check._replace(sanitize=False), context)
    if not any(map(is_open, check.demands)):
        return check
    demands = seen if isinstance(seen, Finding) else seen.ending or answered(check.demands, seen)
    return demands if isinstance(demands, Finding) else check._replace(demands=demands)
