"""Rules about how each function is written."""

from collections.abc import Mapping, Sequence
from typing import Any

from grader.languages import endings
from grader.languages.graphs import reached
from grader.languages.program import Program
from grader.model.finding import Finding, Place, Reason
from grader.rules.places import at

Options = Mapping[str, Any]


def type_hints(program: Program, options: Options) -> Finding | None:
    faults = []
    for function in program.outline().named(options["functions"]):
        lacking = [name for name, kind in function.parameters if not kind]
        if not function.returns and function.name not in options.get("return_optional", ()):
            lacking.append("return")
        if lacking:
            faults.append((function.position, " ".join(lacking)))
    return at(Reason.NO_TYPE_HINT, program, faults)


def comments(program: Program, names: Sequence[str]) -> Finding | None:
    bare = [(f.position, f.name) for f in program.outline().named(names) if not f.commented]
    return at(Reason.NO_COMMENT, program, bare)


def min_functions(program: Program, options: Options) -> Finding | None:
    exempt, outline = options.get("except", ()), program.outline()
    counted = [f for f in outline.functions if f.name not in exempt and not f.is_alias]
    if start := options.get("used_by"):
        used = reached([start], outline.mentions)
        counted = [function for function in counted if function.name in used]
    if len(counted) >= options["count"]:
        return None
    facts = {
        "count": len(counted),
        "least": options["count"],
        "exempt": exempt,
        "used": bool(start),
    }
    found = at(Reason.TOO_FEW_FUNCTIONS, program, [(f.position, f.name) for f in counted], **facts)
    return found or Finding(Reason.TOO_FEW_FUNCTIONS, facts, [Place(program.source.main, 1)])


def max_function_lines(program: Program, options: Options) -> Finding | None:
    faults = [
        (function.position, f"{function.name} {function.body_lines}")
        for function in program.outline().functions
        if function.body_lines > options["count"] and function.name not in options.get("except", ())
    ]
    return at(Reason.LONG_FUNCTION, program, faults, most=options["count"])


def first_function(program: Program, name: str) -> Finding | None:
    functions = program.outline().functions
    file = next((f.position.file for f in functions if f.name == name), program.source.main)
    in_file = [function for function in functions if function.position.file == file]
    faults = [(each.position, each.name) for each in in_file[:1] if each.name != name]
    return at(Reason.NOT_FIRST, program, faults, function=name)


def starts_with(program: Program, wanted: Mapping[str, Sequence[str]]) -> Finding | None:
    outline, place = program.outline(), program.source.place
    for name, statements in wanted.items():
        if not (found := outline.named([name])):
            missing = endings.missing_function(name, (f.name for f in outline.functions))
            return missing._replace(places=[Place(program.source.main, 1)])
        if outline.asserts_off and any(each.startswith("assert") for each in statements):
            return Finding(Reason.ASSERTS_OFF, {"function": name}, [place(*found[0].position)])
        written = [*found[0].statements, *[("", found[0].position)] * len(statements)]
        for number, (statement, (spelt, position)) in enumerate(
            zip(statements, written, strict=False)
        ):
            if program.spell(statement) != spelt:
                facts = {"function": name, "number": number + 1, "expected": statement}
                return Finding(Reason.WRONG_STATEMENT, facts, [place(*position)])
    return None
