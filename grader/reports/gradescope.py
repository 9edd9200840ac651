"""results.json. What a student can always see is built from the visible cases alone."""

import json
from collections.abc import Mapping, Sequence
from typing import Any

from grader.model.assignment import VISIBLE, add_points
from grader.model.grade import Grade
from grader.model.text import count, printable, shorten
from grader.reports import disclosure, terminal, view
from grader.reports.view import CaseView, Invocation

FORMAT = 1
# For the visible tests, and again for the others: the file stays under 1 MB.
_MOST_BYTES = 470_000
_MOST_ERROR = 2000


def render(grades: Sequence[Grade], invocation: Invocation, seconds: float) -> bytes:
    return as_file(document(grades, invocation, seconds, for_kit=False))


def document(
    grades: Sequence[Grade], invocation: Invocation, seconds: float, for_kit: bool
) -> dict[str, Any]:
    """With `for_kit`, the reader has only a kit, and so cannot run a hidden case again."""
    tests: list[dict[str, Any]] = []
    for grade in grades:
        for result in disclosure.discreet(grade):
            runnable = result.failed and (result.visibility == VISIBLE or not for_kit)
            again = invocation.again(grade.assignment, result.name) if runnable else ""
            test = _test(view.case_view(result, again), len(tests) + 1)
            if len(grades) > 1:
                test["name"] = f"{grade.title}: {test['name']}"
            test["extra_data"]["assignment"] = grade.assignment
            tests.append(test)
    # Apart, or the length of visible feedback would tell how the hidden cases went.
    _fit([test for test in tests if test["visibility"] == VISIBLE])
    _fit([test for test in tests if test["visibility"] != VISIBLE])
    score = add_points([grade.score for grade in grades])
    return frame(score, "\n\n".join(map(_overview, grades)), tests, seconds, {})


def render_failure(reason: str, extra: Mapping[str, object] | None = None) -> bytes:
    """Gradescope needs a score even when the fault is ours, so this says that it is none."""
    reason = "\n".join(map(printable, shorten(reason, _MOST_ERROR).split("\n")))
    output = (
        "This is not a grade. The grader could not finish, and that is not your fault.\n"
        "Please tell the course staff."
    )
    # The cause may name a hidden case, so it goes where only staff can see it.
    detail = {"name": "Why the grader could not finish", "output": reason, "visibility": "hidden"}
    test = {**detail, "score": 0, "max_score": 0, "status": "failed"}
    return as_file(frame(0, output, [test], 0, {"grader_error": True, **(extra or {})}))


def frame(
    score: float, output: str, tests: Sequence[object], seconds: float, extra: dict[str, object]
) -> dict[str, Any]:
    return {
        "score": score,
        "execution_time": round(seconds, 2),
        "output": output,
        "output_format": "text",
        "test_output_format": "text",
        "test_name_format": "text",
        "visibility": VISIBLE,
        "stdout_visibility": "hidden",
        "extra_data": {"format": FORMAT, **extra},
        "tests": tests,
    }


def as_file(results: Mapping[str, Any]) -> bytes:
    return json.dumps(results, indent=1, ensure_ascii=False).encode("utf-8", "replace") + b"\n"


def _size(tests: Sequence[object]) -> int:
    """At least what they take in the file. Indenting them to find out is ten times as slow."""
    indented = json.dumps(tests, ensure_ascii=False, separators=(",\n    ", ": "))
    return len(indented.encode("utf-8", "replace")) + 40 * len(tests)


def _fit(tests: Sequence[dict[str, Any]]) -> None:
    """Cut the longest outputs until the tests are within their share of the file."""
    room = _MOST_BYTES
    while _size(tests) > _MOST_BYTES and room > 3:
        room = max(room // 2, 3)
        for test in tests:
            test["output"] = shorten(test["output"], room)


def _test(case: CaseView, number: int) -> dict[str, Any]:
    result = case.result
    cost = f"Breaking this rule costs: {case.worth}." if result.penalised else ""
    lines = [*filter(None, (cost, case.follows)), *terminal.explanation(case, terminal.Paint())]
    extra = {"verdict": result.status, "cause": result.cause, "mistake": result.mistake}
    penalty = {"deducted": result.deduct, "cap": result.cap} if result.penalised else {}
    # An unchecked case has neither passed nor failed.
    status = (
        {} if result.status == "unchecked" else {"status": "failed" if result.failed else "passed"}
    )
    return {
        "name": result.name,
        "number": result.number or str(number),
        "score": result.score,
        "max_score": result.max_score,
        **status,
        "output": "\n".join(lines),
        "tags": [result.kind],
        "visibility": result.visibility,
        "extra_data": {"group": result.group, **extra, **penalty},
    }


def _overview(grade: Grade) -> str:
    visible = [result for result in grade.visible_results if result.status != "unchecked"]
    passed = sum(not result.failed for result in visible)
    lines = [f"{grade.title}: {passed} of {count(len(visible), 'visible case')} passed."]
    shown = view.view(grade, Invocation(), visible_only=True)
    lines += [f"{issue.heading}. {issue.case.summary}" for issue in shown.issues[:1]]
    if hidden := grade.hidden_count - grade.withheld:
        lines.append(f"Your grade also counts {count(hidden, 'hidden case')}, not shown for now.")
    return "\n".join([*lines, *(f"Note: {note}" for note in shown.notes)])
