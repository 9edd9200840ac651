"""Signals that are written as templates, and the draws that new takes from type hints."""

import pytest
from helpers import run_grader, write

pytestmark = pytest.mark.slow

COUNTING = """
format: 1
language: python
submission: {file: p.py}
reference: p.py
ignore: [case, spacing, punctuation]
signals:
  round:
    template: "ROUND {n}!"
    examples: {"== Round 2 ==": "2", "Goodbye": null}
cases:
  - {name: counts, points: 1, session: [{expect: "ROUND 1!"}, {end: true}]}
"""


def test_verify_runs_a_signals_examples(tmp_path):
    write(tmp_path, {"assignment.yaml": COUNTING, "p.py": "print('ROUND 1!')"})
    sound = run_grader("verify", ".", cwd=tmp_path)
    assert sound.status == 0 and "Every signal reads its examples (2 examples)" in sound.said
    write(tmp_path, {"assignment.yaml": COUNTING.replace("Goodbye", "round 3")})
    unsound = run_grader("verify", ".", cwd=tmp_path)
    assert unsound.status == 1
    assert 'In "round 3", the signal "round" says "3". It should not be found.' in unsound.said


@pytest.mark.parametrize(
    ("printed", "score"), [("* round 1 *", 1), ("ROUND 2!", 0), ("ROUND 1!\nROUND 2!", 0)]
)
def test_a_template_reads_its_blank_in_any_dress(printed, score, tmp_path):
    files = {"a/assignment.yaml": COUNTING, "a/p.py": "print('ROUND 1!')"}
    write(tmp_path, {**files, "s/p.py": f"print({printed!r})"})
    assert run_grader("s", "-a", "a", cwd=tmp_path).score == score


def test_the_draws_that_new_offers_catch_what_one_example_misses(tmp_path):
    right = "def distinct(items: list[int]) -> int:\n    return len(set(items))\n"
    wrong = right.replace("set(items)", "set(map(abs, items))")
    write(tmp_path, {"lib.py": right, "s/lib.py": wrong})
    assert run_grader("new", "lib.py", "--out", "a", cwd=tmp_path).status == 0
    assert "generate:" in "".join(file.read_text() for file in (tmp_path / "a").glob("*.yaml"))
    graded = run_grader("s", "-a", "a", cwd=tmp_path)
    assert graded.status == 1 and "expected 2 got 1" in graded.said
