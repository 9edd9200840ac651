"""Run the student's own tests on the solution, and on each faulty program.

These runs hold the author's programs, so nothing that they print or say is kept.
"""

from grader.languages.table import LANGUAGES
from grader.model.checks import StudentTests
from grader.model.finding import Finding, Outcome, Reason
from grader.model.source import Source
from grader.stimuli.context import TrialContext

_MOST_MUTANTS = 20


def judge(check: StudentTests, context: TrialContext) -> Outcome:
    solution = check.program or context.not_in_kit()
    if failure := _failure(check, solution, context):
        return Outcome(failure)
    missed = [each.name for each in check.faults if not _failure(check, each.source, context)]
    if not missed:
        return Outcome()
    caught = len(check.faults) - len(missed)
    facts = {
        "caught": caught,
        "count": len(check.faults),
        "not_caught": list(dict.fromkeys(missed)),
    }
    return Outcome(
        Finding(Reason.FAULTS_MISSED, facts, (), str(missed)), caught / len(check.faults)
    )


def with_answers(check: StudentTests, context: TrialContext) -> StudentTests | Finding:
    """A mutant counts only if the author's own tests catch it, since some mutants are right."""
    mutants = [each for each in check.faults if each.is_mutant]
    if not (mutants and check.program):
        return check
    if failure := _failure(check, check.program, context):
        return failure
    spread = mutants[:: -(-len(mutants) // _MOST_MUTANTS)]
    caught = [each for each in spread if _failure(check, each.source, context)]
    faults = [*(each for each in check.faults if not each.is_mutant), *caught]
    facts = {"caught": 0, "count": len(spread), "not_caught": []}
    return check._replace(faults=faults) if faults else Finding(Reason.FAULTS_MISSED, facts)


def _failure(check: StudentTests, program: Source, context: TrialContext) -> Finding | None:
    suites = LANGUAGES[context.program.language.name].suite_module()

    own = context.program.source
    texts = {**own.spare, **own.files}
    path = next(
        (path for path in sorted(texts, key=len) if path.rpartition("/")[2] == check.file), ""
    )
    if not path:
        facts = {"file": check.file, "faults": (), "links": (), "uploaded": sorted(texts)}
        return Finding(Reason.MISSING_FILE, facts)
    data = context.files
    found: Finding | None = suites.run_own(
        context.program, Source(path, texts), program, data, context.trial
    )
    return found
