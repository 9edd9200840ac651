"""Rules about what a program takes from its language and its library."""

from collections.abc import Iterable, Sequence

from grader.languages.program import Program
from grader.model.finding import Finding, Reason
from grader.model.outline import Use
from grader.rules.places import at


def forbid(program: Program, names: Sequence[str]) -> Finding | None:
    uses = (use for use in program.outline().library_names if use.name in names)
    return _at_uses(Reason.FORBIDDEN_NAME, program, uses)


def no_containers(program: Program, _: object) -> Finding | None:
    return _at_uses(Reason.CONTAINER, program, program.outline().library_containers)


def only_classes(program: Program, allowed: Sequence[str]) -> Finding | None:
    uses = (use for use in program.outline().library_classes if use.name not in allowed)
    return _at_uses(Reason.LIBRARY_CLASS, program, uses)


def _at_uses(reason: Reason, program: Program, uses: Iterable[Use]) -> Finding | None:
    faults = [(use.position, use.name) for use in uses]
    return at(reason, program, faults, names=sorted({name for _, name in faults}))
