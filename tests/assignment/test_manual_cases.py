"""A manual case is read, and kept out of every total that a program alone decides."""

import pytest
from helpers import run_grader, write

from grader.assignment import loader
from grader.model.errors import AuthorError

HEAD = "format: 1\nlanguage: python\nsubmission: {file: p.py}\n"
RUN = '  - {name: Runs, points: 90, io: {stdout: "x"}}\n'
MANUAL = "  - {name: Reflection, points: 10, manual: true}\n"


def test_a_single_run_leaves_it_out_and_says_so(tmp_path):
    cases = f"{HEAD}total: 100\ncases:\n{MANUAL}{RUN}"
    write(tmp_path, {"a/assignment.yaml": cases, "p.py": "print('x')"})
    ran = run_grader("p.py", "-a", "a", cwd=tmp_path)
    assert (ran.status, ran.score) == (0, 90)
    assert [test["name"] for test in ran.results["tests"]] == ["Runs"]
    note = '"Reflection" (10 points) is graded by a person, and not counted here.'
    assert "90/90" in ran.said and note in ran.said and note in ran.results["output"]


@pytest.mark.parametrize(
    ("cases", "line", "words"),
    [
        (RUN + "  - {name: R, manual: true}\n", 6, "needs points"),
        (RUN + "  - {name: R, manual: true, points: 1, io: {stdout: x}}\n", 6, "io has no effect"),
        (RUN + "  - {name: R, manual: true, points: 1, deduct: 1}\n", 6, "deduct has no effect"),
        (RUN + "  - {name: Runs, manual: true, points: 1}\n", 6, "is taken"),
        (MANUAL + "  - {name: B, needs: Reflection, io: {stdout: x}}\n", 6, "is manual"),
        (f"{RUN}  - group: G\n    needs: Runs\n    cases:\n    {MANUAL}", 7, "needs has no effect"),
        (MANUAL, 4, "nothing to run"),
        (RUN + MANUAL + "total: 90\n", 7, "add up to 100, not 90"),
    ],
)
def test_what_cannot_take_effect_is_refused(tmp_path, cases, line, words):
    write(tmp_path, {"assignment.yaml": f"{HEAD}cases:\n{cases}"})
    with pytest.raises(AuthorError) as refusal:
        loader.load(tmp_path / "assignment.yaml")
    (problem,) = refusal.value.problems
    assert problem.line == line and words in problem.message
