"""Small assignments, each with a submission that shows one way to get a grade wrong."""

import pytest
from helpers import ROOT, run_grader

FOLDER = ROOT / "tests/fixtures/small-faults"
SCORES = {"set-order": 1, "forged-deadline": 5, "cpp-without-main": 1, "cpp-long-decimal": 1}
SAYS = {
    "failed-import": "at p.py, line 1 import maths",
    "output-before-crash": "printed reached step one",
    "wrong-object": "expected Point(x=3) got Point(x=0)",
    "inner-gate": "1 other case can earn nothing until this passes",
}
NEVER_SAYS = {"failed-import": "is not defined", "space-was-printed": "expected a space"}


@pytest.mark.parametrize("name", sorted(each.name for each in FOLDER.iterdir()))
def test_it_gets_the_right_score_and_true_words(name, tmp_path):
    ran = run_grader(FOLDER / name / "submission", "-a", FOLDER / name, cwd=tmp_path)
    assert ran.score == SCORES.get(name, 0)
    assert SAYS.get(name, "Score") in ran.said and NEVER_SAYS.get(name, "Traceback") not in ran.said
