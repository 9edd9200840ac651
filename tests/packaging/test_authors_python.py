"""An author's Python on other paths: over pipes, in a kit, and beside a student's conftest.py."""

import json
import subprocess
import sys
import zipfile

import pytest
from helpers import run_grader, write
from shipping import CORRECT, WRONG, ship, verdicts

pytestmark = pytest.mark.slow

FILES = {
    "assignment.yaml": """
        format: 1
        language: python
        submission: {file: double.py}
        cases:
          - {name: plain, points: 1, io: {stdin: "2", contains: "4"}}
          - {name: played, points: 1, script: "play.py:twice"}
          - {name: checked, points: 1, io: {stdin: "3", checker: "check.py:six"}}
          - suite: double_test.py
    """,
    "play.py": """
        def twice(child):  # script's mark
            child.expect("Number")
            child.sendline("21")
            child.expect("42")
    """,
    "check.py": "def six(stdout):  # checker's mark\n    return '6' in stdout",
    "double_test.py": """
        from gradescope_utils.autograder_utils.decorators import number, visibility
        from double import double

        @number("2.1")
        def test_one():  # suite's mark
            assert double(1) == 2

        @visibility("hidden")
        def test_secret():
            assert double(7654321) == 15308642
    """,
}
SHARE = "share: [play.py, check.py, double_test.py]\n        cases:"


def assignment(folder, shared=False):
    text = FILES["assignment.yaml"].replace("cases:", SHARE if shared else "cases:")
    return write(folder / "a", {**FILES, "assignment.yaml": text})


@pytest.mark.parametrize(("program", "score"), [(CORRECT, 5), (WRONG, 0)], ids=["right", "wrong"])
def test_pipes_give_the_same_report(program, score, tmp_path):
    write(tmp_path, {"double.py": program.replace("* 3", "* 5")})
    terminal, pipes = (
        run_grader("double.py", "-a", assignment(tmp_path), cwd=tmp_path, env=env)
        for env in ({}, {"GRADER_WITHOUT": "warden"})
    )
    assert (pipes.score, pipes.out) == (score, terminal.out)
    tests = {test["name"]: test for test in pipes.results["tests"]}
    assert (tests["test_one"]["number"], tests["test_secret"]["visibility"]) == ("2.1", "hidden")


def test_a_shipped_conftest_or_test_file_earns_nothing(tmp_path):
    conftest = "def pytest_runtest_call(item):\n    item.runtest = lambda: None"
    own = "def test_one(): pass\ndef test_secret(): pass"
    settings = "[pytest]\naddopts = -p conftest"
    files = {"conftest.py": conftest, "double_test.py": own, "pytest.ini": settings}
    write(tmp_path / "s", {"double.py": "def double(n): pass", "pytest.py": conftest, **files})
    assert run_grader("s", "-a", assignment(tmp_path), cwd=tmp_path).score == 0


def test_a_suite_can_import_an_uploaded_module_that_the_program_does_not(tmp_path):
    write(assignment(tmp_path), {"double_test.py": "def test_it():\n    import extra"})
    write(tmp_path / "s", {"double.py": CORRECT, "extra.py": "x = 1"})
    assert run_grader("s", "-a", "a", cwd=tmp_path).score == 4


@pytest.mark.parametrize("shared", [False, True])
def test_a_kit_holds_only_what_the_author_shares(shared, tmp_path):
    kit = ship("kit", assignment(tmp_path, shared), tmp_path / "kit")
    said = run_grader("kit", "a", "--out", "again.zip", cwd=tmp_path).said
    assert ('It cannot check 3 cases, such as "played"' in said) != shared
    with zipfile.ZipFile(f"{kit}.zip") as archive:
        held = "".join(archive.read(name).decode() for name in archive.namelist())
    assert [f"{kind}'s mark" in held for kind in ("script", "checker", "suite")] == [shared] * 3
    assert "7654321" not in held
    assert ("pip install pytest" in (kit / "README.txt").read_text()) == shared
    write(tmp_path, {"double.py": CORRECT})
    subprocess.run([sys.executable, kit / "run_grader.py", "double.py"], cwd=tmp_path, check=False)
    found = verdicts(json.loads((tmp_path / "results.json").read_bytes()))
    others = dict.fromkeys(["played", "checked", "test_one"], "passed" if shared else "unchecked")
    assert found == {"plain": "passed", **others}
