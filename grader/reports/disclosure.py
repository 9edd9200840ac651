"""What of a grade a student may see."""

from collections.abc import Iterator

from grader.model.assignment import VISIBILITIES, VISIBLE
from grader.model.grade import Grade, Result

# How far a report for students can go. A `hidden` case is never shown.
STAGES = VISIBILITIES[:-1]
HIDDEN_CAUSE = "a hidden case"


def shown_at(stage: str) -> tuple[str, ...]:
    return STAGES[: STAGES.index(stage) + 1]


def results_at(grade: Grade, stage: str) -> list[Result]:
    shown = shown_at(stage)
    if all(result.visibility in shown for result in grade.results):
        return list(grade.results)
    return [result for result in discreet(grade) if result.visibility in shown]


def discreet(grade: Grade) -> Iterator[Result]:
    """No result names a case that may still be hidden when this one is shown."""
    public = {result.name: result for result in grade.visible_results}
    visibility = {result.name: result.visibility for result in grade.results}
    for result in (public.get(each.name, each) for each in grade.results):
        shown_with_it = (VISIBLE, result.visibility)
        if result.name not in public and not set(visibility.values()) <= set(shown_with_it):
            # The diagnosis of all cases would tell how the others went.
            result = result._replace(faults=())
        if result.visibility == "hidden" or visibility.get(result.cause, VISIBLE) in shown_with_it:
            yield result
        else:
            yield result._replace(cause="" if result.status == "failed" else HIDDEN_CAUSE)
