"""Every rule, by its key in a case file."""

from collections.abc import Callable
from typing import Any

from grader.languages.program import Program
from grader.model.checks import Rule
from grader.model.finding import Finding, Reason
from grader.model.outline import TooComplexError
from grader.rules import functions, library, structure

RULES: dict[str, Callable[[Program, Any], Finding | None]] = {
    "builds": lambda program, _: program.build(),
    "mypy": lambda program, _: program.type_errors(),
    "ruff": lambda program, selection: program.lint(selection),
    "type_hints": functions.type_hints,
    "comments": functions.comments,
    "min_functions": functions.min_functions,
    "max_function_lines": functions.max_function_lines,
    "first_function": functions.first_function,
    "starts_with": functions.starts_with,
    "calls": structure.calls,
    "has_test": structure.has_test,
    "goes_through": structure.goes_through,
    "forbid": library.forbid,
    "no_containers": library.no_containers,
    "only_classes": library.only_classes,
}


def judge(check: Rule, program: Program) -> Finding | None:
    try:
        return RULES[check.name](program, check.options)
    except TooComplexError as error:
        return Finding(Reason.TOO_COMPLEX, {"why": str(error)})
