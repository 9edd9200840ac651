"""Why grading could not happen, for any error at all."""

import os

from grader.model.errors import GraderError, SolutionError
from grader.reports import evidence, view


def explain(error: Exception, in_one_line: bool = False) -> str:
    if isinstance(error, SolutionError):
        shown = (f"  {line.label:>10}  {line.text}" for line in evidence.lines(error.finding))
        return "\n".join([str(error), view.summary(error.finding), *shown])
    if isinstance(error, GraderError):
        return str(error)
    if isinstance(error, OSError) and error.strerror:
        what = f"Cannot use {error.filename}" if error.filename else "The system refused"
        return f"{what}: {error.strerror}."
    if isinstance(error, ModuleNotFoundError):
        return f"This needs {error.name}, which is not part of this installation."
    import traceback

    if in_one_line:
        place = traceback.extract_tb(error.__traceback__)[-1]
        where = f"{os.path.basename(place.filename)}, line {place.lineno}"
        return f"A fault in the grader, not in the submission: {error!r} at {where}."
    trace = "".join(traceback.format_exception(error))
    return f"{trace}This is a fault in the grader, not in the submission. Please report it."
