"""The built-in assignments of the first release (commit 524ae96), byte for byte, still work."""

import shutil

import pytest
from helpers import REFERENCES, ROOT, run_grader

from grader.assignment import catalog
from grader.assignment.equivalents import load_equivalents


@pytest.mark.slow
@pytest.mark.parametrize(("name", "cases"), [("wordle", 46), ("filter", 30), ("filter-python", 21)])
def test_the_first_releases_cases_give_its_references_full_marks(tmp_path, name, cases):
    old = shutil.copytree(ROOT / "tests/fixtures/cases-of-first-release", tmp_path / "old")
    for words in ("common5.txt", "scrabble5.txt"):
        shutil.copy(ROOT / "reference/wordle" / words, old / "reference/wordle")
    reference = old / REFERENCES[name].relative_to(ROOT)
    ran = run_grader(reference, "-a", old / "cases" / name, cwd=tmp_path)
    assert (ran.status, ran.err, ran.score, ran.failed) == (0, "", 100, [])
    assert len(ran.results["tests"]) == cases
    assert load_equivalents(catalog.load(old / "cases" / name / "assignment.yaml"))
