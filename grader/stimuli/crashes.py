"""Say more of a compiled program's failure: the line of a crash, and the warnings that fit."""

import contextlib
from collections.abc import Callable

from grader.languages.graphs import reached
from grader.languages.program import Program
from grader.model.errors import ToolMissingError
from grader.model.finding import Finding, Place, Reason
from grader.model.outline import TooComplexError
from grader.stimuli.context import TrialContext


def warnings_for(finding: Finding, program: Program) -> list[Place]:
    """For a call, not those in functions that it cannot come to."""
    found, called = program.warnings(), finding.facts.get("call", [""])[0].rpartition(".")[2]
    with contextlib.suppress(ToolMissingError, TooComplexError):
        if found and called and "steps" not in finding.facts:
            outline = program.outline()
            near = reached([called], outline.mentions)
            starts = sorted((each.position, each.name) for each in outline.functions)

            def is_near(place: Place) -> bool:
                above = [
                    name for at, name in starts if at.file == place.file and at.line <= place.line
                ]
                return not above or above[-1] in {called, *near}

            return list(filter(is_near, found))
    return found


def located(
    crash: Finding, context: TrialContext, sanitized: Callable[[], Finding | None]
) -> Finding:
    """`sanitized` does the same again in a build with the sanitizers, and says how that ended."""
    can_tell = context.explains and context.program.has_sanitizers
    if can_tell and not crash.places and crash.reason in (Reason.SIGNAL, Reason.EXCEPTION):
        with contextlib.suppress(ToolMissingError):
            if (traced := sanitized()) and traced.places:
                found = {key: traced.facts[key] for key in ("found",) if key in traced.facts}
                return crash._replace(places=traced.places).having(**found)
    return crash
