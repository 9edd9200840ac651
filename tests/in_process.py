"""Grade a program's text without starting the command line, for tests that grade many."""

import functools

from helpers import edited

from grader.assignment import catalog
from grader.checks import rule
from grader.grading import answers, engine
from grader.grading.workshop import open_program
from grader.model.assignment import Rule
from grader.reports import feedback, terminal
from grader.submission.choose import Submission

CORES = 2


@functools.cache
def prepared(name):
    """`name` is a built-in assignment, or the path of another."""
    return answers.prepare(catalog.locate(str(name)), CORES)


def grade(name, text, only=None):
    assignment = prepared(name)
    source = assignment.reference.with_text(text)
    return engine.grade(assignment, Submission(source), CORES, only)


def report(graded):
    """The terminal report, with line breaks and indents as single spaces."""
    return " ".join(terminal.render([graded], feedback.Invocation(), terminal.Paint()).split())


def issues(graded):
    """The names of the failures that stand on their own, in the report's order."""
    return [issue.result.name for issue in feedback.issues(graded.results)]


def broken_rules(name, *replacements):
    """For each rule that the edited reference breaks, what is said. No program is run."""
    assignment = prepared(name)
    source = assignment.reference.with_text(edited(name, *replacements))
    found = {}
    with open_program(assignment, source, [], cores=1) as program:
        for case in assignment.cases:
            check = case.trials[0].check
            if isinstance(check, Rule) and check.name not in ("builds", "mypy"):
                finding = rule.RULES[check.name](program, check.options)
                if finding:
                    found[case.name] = " ".join(
                        [finding.summary, *(e.text for e in finding.evidence)]
                    )
    return found
