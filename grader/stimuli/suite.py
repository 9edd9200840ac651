"""Judge one test of an author's test file. Those that students see together run together."""

from grader.languages.table import LANGUAGES
from grader.model.checks import Suite
from grader.model.finding import Finding, Outcome, Reason
from grader.stimuli.context import TrialContext


def judge(check: Suite, context: TrialContext) -> Outcome:
    program = context.program
    suites = LANGUAGES[program.language.name].suite_module()
    files = context.assignment.suites.get(check.key) or context.not_in_kit()
    tests = [
        each.test for each in program.checks if isinstance(each, Suite) and each.key == check.key
    ]
    data = context.files
    outcomes: dict[str, Outcome] = program.once(
        check.key, lambda: suites.run(program, files, tests, data, context.trial)
    )
    outcome = outcomes[check.test]
    context.seconds = outcome.time_used
    if check.instead and outcome.finding and not outcome.finding.is_runaway:
        return outcome._replace(finding=Finding(Reason.TEST_FAILED, {"said": check.instead}))
    return outcome
