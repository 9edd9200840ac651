"""Hold the source to a rule. Nothing of the program is run."""

from grader.model.checks import Rule
from grader.model.finding import Outcome
from grader.rules import table as rules
from grader.stimuli.context import TrialContext


def judge(check: Rule, context: TrialContext) -> Outcome:
    return Outcome(rules.judge(check, context.program))
