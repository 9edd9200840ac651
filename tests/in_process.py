"""Grade a program's text without starting the command line, for tests that grade many."""

import functools
import textwrap

from helpers import edited, write

from grader.assignment import catalog
from grader.grading import answers, engine
from grader.grading.opening import open_program
from grader.model.checks import Rule
from grader.model.source import Source
from grader.reports import evidence, terminal, view
from grader.rules.table import RULES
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
    return " ".join(terminal.render([graded], view.Invocation(), terminal.Paint()).split())


def words(finding):
    """Its sentence and its evidence, without the labels."""
    return " ".join([view.summary(finding), *(line.text for line in evidence.lines(finding))])


def issues(graded):
    """The names of the failures that stand on their own, in the report's order."""
    return [issue.case.result.name for issue in view.view(graded, view.Invocation()).issues]


def broken_rules(name, *replacements):
    """For each rule that the edited reference breaks, what is said. No program is run."""
    assignment = prepared(name)
    source = assignment.reference.with_text(edited(name, *replacements))
    found = {}
    with open_program(assignment, source, [], cores=1) as program:
        for case in assignment.cases:
            check = case.trials[0].check
            if isinstance(check, Rule) and check.name not in ("builds", "mypy"):
                finding = RULES[check.name](program, check.options)
                if finding:
                    found[case.name] = words(finding)
    return found


def trying(folder, cases, program, reference=None, top="", language="python", files=()):
    """Grade a program on a small assignment: `cases` is a YAML list, and `top` more keys."""
    name = {"python": "p.py", "cpp": "p.cpp", "c": "p.c", "java": "Main.java"}[language]
    head = f"format: 1\nlanguage: {language}\nsubmission: {{file: {name}}}\n{top}\n"
    head += f"reference: solution/{name}\n" if reference else ""
    text = f"{head}cases:\n{textwrap.dedent(cases)}"
    write(folder, {"assignment.yaml": text, f"solution/{name}": reference or "", **dict(files)})
    assignment = answers.prepare(folder / "assignment.yaml", CORES)
    source = Source(name, {name: textwrap.dedent(program).lstrip("\n")})
    return engine.grade(assignment, Submission(source), CORES)
