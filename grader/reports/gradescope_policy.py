"""results.json under a policy: with its late penalty, or as it was for an earlier submission."""

from collections.abc import Mapping
from typing import Any

from grader.model.assignment import VISIBILITIES, VISIBLE
from grader.model.grade import Grade
from grader.policy.mark import Mark
from grader.policy.standing import ATTEMPTS_USED, Standing
from grader.reports import gradescope, mark_words

_REPEATED = "repeated"


def attempts(standing: Standing, more: int = 0) -> dict[str, object]:
    """For `extra_data`, where the next run finds it."""
    return {} if standing.limit is None else {ATTEMPTS_USED: standing.used + more}


def applied(results: Mapping[str, Any], grade: Grade, standing: Standing) -> dict[str, Any]:
    mark = Mark(grade.score, grade.max_score, lateness=standing.lateness)
    notices, tests = [], list(results["tests"])
    if standing.limit is not None:
        notices.append(f"This is attempt {standing.used + 1} of {standing.limit}.")
    if late := standing.lateness:
        notices.append(mark_words.lateness(late))
    if late and late.percent:
        figures = "\n".join(f"{label}: {figure}" for label, figure in mark_words.sums(mark))
        # The raw score tells how the hidden cases went, so it waits for the last of them.
        visibility = max((result.visibility for result in grade.results), key=VISIBILITIES.index)
        tests.append(
            {
                "name": "Late penalty",
                "score": 0,
                "max_score": 0,
                "status": "failed",
                "output": f"{notices[-1]}\n{figures}",
                "visibility": visibility,
                "extra_data": {"raw_score": mark.raw, "penalty": mark.penalty},
            }
        )
        notices += [figures] if visibility == VISIBLE else []
    return {
        **results,
        "score": mark.score,
        "output": "\n".join([*notices, "", results["output"]]),
        "extra_data": results["extra_data"] | attempts(standing, 1),
        "tests": tests,
    }


def repeated(standing: Standing) -> dict[str, Any]:
    """The last graded results again, under one notice however often that happens."""
    earlier = standing.earlier or {}
    output = earlier.get("output") or ""
    if (earlier.get("extra_data") or {}).get(_REPEATED):
        output = output.partition("\n\n")[2]
    output = f"{mark_words.not_graded(standing)}\n\n{output}".strip()
    extra = {_REPEATED: True, **attempts(standing)}
    return gradescope.frame(earlier.get("score", 0), output, earlier.get("tests") or [], 0, extra)
