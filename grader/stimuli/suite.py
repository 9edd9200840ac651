"""Judge one test of a pytest or unittest file. Those that students see together run together."""

from grader.model.checks import Suite
from grader.model.finding import Outcome
from grader.stimuli.context import TrialContext


def judge(check: Suite, context: TrialContext) -> Outcome:
    from grader.languages.python import suites

    program = context.program
    files = context.assignment.suites.get(check.key) or context.not_in_kit()
    tests = [
        each.test for each in program.checks if isinstance(each, Suite) and each.key == check.key
    ]
    data = {**context.assignment.files, **context.trial.files}
    outcomes = program.once(
        check.key, lambda: suites.run(program, files, tests, data, context.trial)
    )
    outcome = outcomes[check.test]
    context.seconds = outcome.time_used
    if check.instead and outcome.finding and not outcome.finding.is_runaway:
        return outcome._replace(finding=suites.concealed(check.instead))
    return outcome
