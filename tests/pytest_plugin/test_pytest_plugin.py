"""`pytest --submission`, in a pytest of its own. test_wheel.py shows that installing loads it."""

import os
import subprocess
import sys
from xml.etree import ElementTree

import pytest
from helpers import ROOT, write
from shipping import CORRECT, WRONG, doubling

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return doubling(tmp_path_factory.mktemp("assignment"))


def run_pytest(cwd, *arguments):
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-p", "grader.pytest_plugin", *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, "PYTHONPATH": str(ROOT), "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"},
        capture_output=True,
        encoding="utf-8",
        timeout=600,
    )
    return done.returncode, done.stdout + done.stderr


@pytest.fixture
def grade(tmp_path, assignment):
    def run(program, *arguments):
        write(tmp_path, {"work/double.py": program})
        named = f"--submission-assignment={assignment}"
        return run_pytest(tmp_path, "--submission", "work", named, *arguments)

    return run


def test_without_the_option_nothing_changes_and_the_engine_is_not_loaded(tmp_path):
    own_test = """
        import sys
        def test_light(from_conftest):
            assert [m for m in sys.modules if m.startswith("grader.")] == ["grader.pytest_plugin"]
    """
    conftest = "import pytest\n@pytest.fixture\ndef from_conftest(): pass"
    status, said = run_pytest(write(tmp_path, {"test_own.py": own_test, "conftest.py": conftest}))
    assert status == 0 and "1 passed" in said


def test_each_case_is_a_test(grade):
    status, said = grade(CORRECT, "-v")
    assert status == 0 and "5 passed" in said and "Small numbers PASSED" in said


def test_a_failure_has_our_feedback_also_in_junit_xml(grade, tmp_path):
    status, said = grade(WRONG, "--junitxml=report.xml")
    assert status == 1 and "4 failed, 1 passed" in said and "collection.py" not in said
    case = ElementTree.parse(tmp_path / "report.xml").find(".//testcase[@name='Small numbers']")
    assert "known mistake: it triples" in case.find("failure").text
    assert case.find(".//property[@name='max_score']").get("value") == "2"


@pytest.mark.parametrize(
    ("arguments", "outcome"),
    [
        (["-k", "Programs"], "2 passed, 3 deselected"),
        (["-k", "dialogue"], "1 passed, 4 deselected"),
        (["doubling/assignment.yaml::From a pipe"], "1 passed in"),
        (["doubling/assignment.yaml::From a tap"], 'No case is named "From a tap"'),
        (["--collect-only", "-q"], "doubling/assignment.yaml::A dialogue"),
        (["-p", "xdist.plugin", "-n", "2"], "5 passed"),
    ],
)
def test_pytests_ways_of_choosing_tests_work(grade, arguments, outcome):
    assert outcome in grade(CORRECT, *arguments)[1]


def test_a_submission_that_cannot_be_graded_is_explained(tmp_path):
    status, said = run_pytest(tmp_path, "--submission", "nowhere")
    assert status == 2 and "no file or folder named nowhere" in said and "Traceback" not in said


@pytest.mark.parametrize(
    ("inside", "arguments"),
    [
        (False, ["--submission", "work"]),
        (False, ["work", "--submission=work"]),
        (False, ["work/test_mine.py", "--submission=work"]),
        (True, ["--submission", "."]),
    ],
)
def test_no_file_of_the_students_is_imported_or_added(tmp_path, assignment, inside, arguments):
    trap = f"open({str(tmp_path / 'ran')!r}, 'w')\n"
    names = ["conftest.py", "tests/conftest.py", "test_mine.py", "__init__.py", "pexpect.py"]
    work = write(tmp_path / "work", {"double.py": CORRECT, **dict.fromkeys(names, trap)})
    before = sorted(work.rglob("*"))
    named = f"--submission-assignment={assignment}"
    status, said = run_pytest(work if inside else tmp_path, *arguments, named)
    assert status == 0 and "5 passed" in said
    assert not (tmp_path / "ran").exists() and sorted(work.rglob("*")) == before


def test_a_students_pytest_settings_do_not_choose_the_cases(grade, tmp_path, assignment):
    write(tmp_path, {"work/pytest.ini": "[pytest]\naddopts = -k reads\n"})
    status, said = grade(WRONG)
    assert status == 4 and "--submission=DIR" in said
    status, said = run_pytest(
        tmp_path, "--submission=work", f"--submission-assignment={assignment}"
    )
    assert status == 1 and "4 failed, 1 passed" in said
