"""Find the line of a crash that does not say where it happened."""

import contextlib
from collections.abc import Callable

from grader.model.errors import ToolMissingError
from grader.model.finding import Finding, Reason
from grader.stimuli.context import TrialContext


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
