"""Ask an author's function about an answer, where many are right."""

from grader.model.checks import Checker
from grader.model.finding import Finding, Reason
from grader.model.values import dumps
from grader.stimuli.context import TrialContext


def judge(checker: Checker, context: TrialContext, **given: object) -> Finding | None:
    request = {
        "task": "check",
        "target": checker.target,
        "only_asserts": checker.only_asserts,
        "given": dumps({name: given[name] for name in checker.parameters}),
        "files": context.files,
    }
    fraction, said = context.ask_author(request)
    if fraction == 1:
        return None
    return Finding(Reason.CHECKER_FAILED, {"said": said, "fraction": fraction}, behaviour=said)
