"""Rules about the source code. Each reports the file and line of what breaks it."""

import re
from collections.abc import Callable, Iterable, Mapping, Sequence, Set
from typing import Any

from grader.checks import compare
from grader.checks.bench import Bench
from grader.languages import endings
from grader.languages.cpp.library import CONTAINERS
from grader.languages.program import Program
from grader.model.assignment import Rule
from grader.model.grade import Finding, Line
from grader.model.outline import Function, Place, TooComplexError, Use
from grader.model.text import count, did_you_mean

Options = Mapping[str, Any]
_MOST_PLACES = 6
# As a word of its own in a name, so not in "latest".
_TEST = re.compile(r"(?<![a-z])test|Test|TEST")


def judge(check: Rule, bench: Bench) -> Finding | None:
    try:
        finding = RULES[check.name](bench.program, check.options)
    except TooComplexError as error:
        finding = Finding(str(error))
    return finding._replace(behaviour=check.name) if finding else None


def share_written(program: Program, names: Sequence[str]) -> Finding | None:
    """For a case that has passed. A misspelt function is charged by its own cases."""
    try:
        functions = program.outline().functions
    except TooComplexError as error:
        return Finding(str(error))
    written = {function.name for function in functions if not function.is_stub}
    defined = {function.name for function in functions}
    others = written - set(names)
    lacking = [
        name
        for name in names
        if name not in written and (name in defined or not _misspelling(name, others))
    ]
    if not lacking:
        return None
    done = len(names) - len(lacking)
    summary = (
        f"This passes, and earns {done}/{len(names)} of its points, because {done} of the "
        f"{len(names)} functions are written so far."
    )
    evidence = [Line("" if n else "not written", name) for n, name in enumerate(lacking)]
    return Finding(summary, evidence, "not written", fraction=done / len(names))


def _misspelling(name: str, others: Set[str]) -> bool:
    return bool(did_you_mean(name, [other for other in others if not _TEST.search(other)][:200]))


def _type_hints(program: Program, options: Options) -> Finding | None:
    faults = []
    for function in program.outline().named(options["functions"]):
        lacking = [f"parameter {name}" for name, kind in function.parameters if not kind]
        if not function.returns and function.name not in options.get("return_optional", ()):
            lacking.append("what it returns")
        if lacking:
            faults.append((function.place, f"no hint for {' or '.join(lacking)}"))
    return _report(program, "Each parameter and each return value needs a type hint.", faults)


def _comments(program: Program, names: Sequence[str]) -> Finding | None:
    bare = [(f.place, "no comment") for f in program.outline().named(names) if not f.commented]
    summary = "Each function needs a docstring, or a comment inside it or just above it."
    return _report(program, summary, bare)


def _calls(program: Program, wanted: Mapping[str, Sequence[str]]) -> Finding | None:
    """A function that is missing altogether is charged by its own cases."""
    outline = program.outline()
    faults = []
    defined = {function.name for function in outline.functions}
    reach = {name: _reached([name], outline.mentions) for name in wanted}
    for caller in outline.named(wanted):
        unused = [c for c in wanted[caller.name] if c in defined and c not in reach[caller.name]]
        if unused:
            faults.append((caller.place, f"{caller.name} never calls {' or '.join(unused)}"))
    return _report(program, "A function does not call one that it is meant to use.", faults)


def _has_test(program: Program, tested: Sequence[str]) -> Finding | None:
    outline = program.outline(with_spare=True)
    helpers = _reached(tested, outline.mentions)
    users: dict[str, set[str]] = {}
    for user, names in outline.mentions.items():
        for name in names - {user}:
            users.setdefault(name, set()).add(user)
    call_tested = _reached(tested, users)
    for function in outline.functions:
        if function.name in (*tested, "main"):
            continue
        # It may be handed its function, or run doctests, so what it calls is not asked.
        if _TEST.search(function.name) and not function.is_stub:
            return None
        tries = function.asserts or not function.exercises.isdisjoint(tested)
        if tries and function.name not in helpers and function.name in call_tested:
            return None
    return Finding(
        "There is no test function of your own. Leave in at least one function that calls "
        "another with example values, and checks or prints the result.",
        [Line("in", program.source.main)],
    )


def _min_functions(program: Program, options: Options) -> Finding | None:
    exempt = options.get("except", ())
    outline = program.outline()
    counted = [f for f in outline.functions if f.name not in exempt and not f.is_alias]
    if start := options.get("used_by"):
        used = _reached([start], outline.mentions)
        counted = [function for function in counted if function.name in used]
    if len(counted) >= options["count"]:
        return None
    besides = f" besides {' and '.join(exempt)}" if exempt else ""
    summary = (
        f"Your program {'uses' if start else 'has'} {count(len(counted), 'function')}{besides}"
    )
    summary += f", and needs at least {options['count']}."
    found = _report(program, summary, [(f.place, f"{f.name} counts") for f in counted])
    return found or Finding(summary, [Line("at", f"{program.source.main}, line 1")])


def _max_function_lines(program: Program, options: Options) -> Finding | None:
    faults = [
        (function.place, f"{function.name} has {function.body_lines} lines")
        for function in program.outline().functions
        if function.body_lines > options["count"] and function.name not in options.get("except", ())
    ]
    summary = f"A function's body may have at most {options['count']} lines, blank ones included."
    return _report(program, summary, faults)


def _first_function(program: Program, name: str) -> Finding | None:
    functions = program.outline().functions
    file = next((f.place.file for f in functions if f.name == name), program.source.main)
    in_file = [function for function in functions if function.place.file == file]
    first = [function for function in in_file[:1] if function.name != name]
    faults = [(function.place, f"{function.name} is defined before it") for function in first]
    return _report(program, f"{name} must be the first function that is defined.", faults)


def _starts_with(program: Program, wanted: Mapping[str, Sequence[str]]) -> Finding | None:
    outline = program.outline()
    for name, statements in wanted.items():
        if not (found := outline.named([name])):
            missing = endings.missing_function(name, (f.name for f in outline.functions))
            return missing._replace(evidence=[Line("at", f"{program.source.main}, line 1")])
        if outline.asserts_off and any(each.startswith("assert") for each in statements):
            return Finding(
                f"The asserts in {name} check nothing: your program switches them off, by "
                "defining NDEBUG or an assert of its own.",
                endings.quote(program.source, *found[0].place),
            )
        written = [*found[0].statements, *[("", found[0].place)] * len(statements)]
        for number, (statement, (spelt, place)) in enumerate(
            zip(statements, written, strict=False)
        ):
            if program.spell(statement) != spelt:
                return Finding(
                    f"Statement {number + 1} of {name} is not the one that is required.",
                    [*endings.quote(program.source, *place), *compare.block("expected", statement)],
                )
    return None


def _goes_through(program: Program, options: Options) -> Finding | None:
    """A function that cannot be called at all is charged by the cases that call it."""
    name, outline = options["function"], program.outline()
    if not program.can_call(name):
        return None

    def fits(function: Function) -> bool:
        kinds = [kind for _, kind in function.parameters]
        returns = options.get("returns", function.returns)
        return bool(kinds == options.get("parameters", kinds) and function.returns == returns)

    candidates = outline.named([name])
    if not any(map(fits, candidates)):
        parameters = ", ".join(options.get("parameters", ["..."]))
        signature = f"{options.get('returns', '')} {name}({parameters})".strip()
        faults = [(candidates[0].place, "declared differently")]
        return _report(program, f"{name} must be declared as {signature}.", faults)
    graph = {k: v for k, v in outline.relies_on.items() if k not in options.get("except", ())}
    if name in _reached(["main"], graph):
        return None
    summary = f"Your program must do its work through {name}, but never uses its result."
    return _report(program, summary, [(candidates[0].place, "nothing depends on it")])


def _forbid(program: Program, names: Sequence[str]) -> Finding | None:
    uses = [use for use in program.outline().library_names if use.name in names]
    return _report_uses(program, "This assignment does not allow {}.", uses)


def _no_containers(program: Program, _: object) -> Finding | None:
    uses = [use for use in program.outline().library_classes if use.name in CONTAINERS]
    return _report_uses(program, "Library containers such as {} are not allowed.", uses)


def _only_classes(program: Program, allowed: Sequence[str]) -> Finding | None:
    uses = [use for use in program.outline().library_classes if use.name not in allowed]
    return _report_uses(program, "This assignment does not allow the library's {}.", uses)


def _reached(starts: Iterable[str], graph: Mapping[str, Set[str]]) -> set[str]:
    reached: set[str] = set()
    pending = list(starts)
    while pending:
        fresh = set(graph.get(pending.pop(), ())) - reached
        reached |= fresh
        pending += fresh
    return reached


def _report_uses(program: Program, summary: str, uses: Sequence[Use]) -> Finding | None:
    names = " or ".join(sorted({use.name for use in uses})[:_MOST_PLACES])
    return _report(program, summary.format(names), [(u.place, f"uses {u.name}") for u in uses])


def _report(program: Program, summary: str, faults: Sequence[tuple[Place, str]]) -> Finding | None:
    distinct = sorted(set(faults))
    evidence = [
        line
        for place, note in distinct[:_MOST_PLACES]
        for line in endings.quote(program.source, *place, note=f": {note}")
    ]
    if len(distinct) > _MOST_PLACES:
        evidence.append(Line("and", count(len(distinct) - _MOST_PLACES, "more place")))
    return Finding(summary, evidence) if faults else None


RULES: dict[str, Callable[[Program, Any], Finding | None]] = {
    "builds": lambda program, _: program.build(),
    "mypy": lambda program, _: program.type_errors(),
    "type_hints": _type_hints,
    "comments": _comments,
    "calls": _calls,
    "has_test": _has_test,
    "min_functions": _min_functions,
    "max_function_lines": _max_function_lines,
    "first_function": _first_function,
    "starts_with": _starts_with,
    "goes_through": _goes_through,
    "forbid": _forbid,
    "no_containers": _no_containers,
    "only_classes": _only_classes,
}
