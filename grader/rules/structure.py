"""Rules about which functions there are, and which uses which."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from grader.languages.graphs import reached, users_of
from grader.languages.program import Program
from grader.model.finding import Finding, Outcome, Reason
from grader.model.outline import Function, TooComplexError
from grader.model.text import did_you_mean
from grader.rules.places import at

# As a word of its own in a name, so not in "latest".
_TEST = re.compile(r"(?<![a-z])test|Test|TEST")
_MOST_MISSPELLINGS = 200


def share_written(program: Program, names: Sequence[str]) -> Outcome:
    """For a case that has passed. A misspelt function is charged by its own cases."""
    try:
        functions = program.outline().functions
    except TooComplexError as error:
        return Outcome(Finding(Reason.TOO_COMPLEX, {"why": str(error)}))
    written = {function.name for function in functions if not function.is_stub}
    defined = {function.name for function in functions}
    others = sorted(name for name in written - set(names) if not _TEST.search(name))
    lacking = [
        name
        for name in names
        if name not in written
        if name in defined or not did_you_mean(name, others[:_MOST_MISSPELLINGS])
    ]
    if not lacking:
        return Outcome()
    done = len(names) - len(lacking)
    facts = {"written": done, "count": len(names), "not_written": lacking}
    return Outcome(Finding(Reason.NOT_WRITTEN, facts), done / len(names))


def calls(program: Program, wanted: Mapping[str, Sequence[str]]) -> Finding | None:
    """A function that is missing altogether is charged by its own cases."""
    outline = program.outline()
    defined = {function.name for function in outline.functions}
    reach = {name: reached([name], outline.mentions) for name in wanted}
    faults = []
    for caller in outline.named(wanted):
        if unused := [c for c in wanted[caller.name] if c in defined - reach[caller.name]]:
            faults.append((caller.position, " ".join([caller.name, *unused])))
    return at(Reason.CALL_NOT_MADE, program, faults)


def has_test(program: Program, tested: Sequence[str]) -> Finding | None:
    outline = program.outline(with_spare=True)
    helpers = reached(tested, outline.mentions)
    call_tested = reached(tested, users_of(outline.mentions))
    for function in outline.functions:
        if function.name in (*tested, "main"):
            continue
        # It may be handed its function, or run doctests, so what it calls is not asked.
        if _TEST.search(function.name) and not function.is_stub:
            return None
        tries = function.asserts or not function.exercises.isdisjoint(tested)
        if tries and function.name not in helpers and function.name in call_tested:
            return None
    return Finding(Reason.NO_TEST, {"in_file": program.source.main})


def goes_through(program: Program, options: Mapping[str, Any]) -> Finding | None:
    """A function that cannot be called at all is charged by the cases that call it."""
    name, outline = options["function"], program.outline()
    if not program.can_call(name):
        return None

    def fits(function: Function) -> bool:
        kinds = [kind for _, kind in function.parameters]
        returns = options.get("returns", function.returns)
        return bool(kinds == options.get("parameters", kinds) and function.returns == returns)

    candidates = outline.named([name])
    faults = [(candidates[0].position, name)]
    if not any(map(fits, candidates)):
        parameters = ", ".join(options.get("parameters", ["..."]))
        signature = f"{options.get('returns', '')} {name}({parameters})".strip()
        return at(Reason.DECLARED_DIFFERENTLY, program, faults, function=name, signature=signature)
    graph = {k: v for k, v in outline.relies_on.items() if k not in options.get("except", ())}
    if name in reached(["main"], graph):
        return None
    return at(Reason.RESULT_UNUSED, program, faults, function=name)
