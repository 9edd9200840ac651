"""A grade that was stored says all that it said when it was fresh."""

import pytest
from in_process import grade, prepared

from grader.classroom import stored_grade
from grader.reports import gradescope, html
from grader.reports.view import Invocation
from grader.submission.choose import Submission

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("name", ["wordle", "filter-python"])
def test_it_is_small_and_its_reports_are_the_same_bytes(name):
    assignment = prepared(name)
    flood = "for _ in range(20_000): print('flood' * 200)"
    texts = [
        "def (",
        "print(1 / 0)",
        flood,
        *(each.source.text for each in assignment.mistakes[::4]),
    ]
    for text in texts:
        fresh = [grade(name, text)]
        data = stored_grade.dumps(stored_grade.of(fresh, [Submission(assignment.reference)]))
        assert len(data) < 300_000
        stored = stored_grade.loads(data).grades
        assert html.render(stored, Invocation()) == html.render(fresh, Invocation())
        assert gradescope.render(stored, Invocation(), 0) == gradescope.render(
            fresh, Invocation(), 0
        )
