"""The Gradescope bundle, with its own two scripts run under a stand-in for the root folder."""

import json
import os
import shutil
import stat
import subprocess
import tempfile
import zipfile
from pathlib import Path

import pytest
from helpers import run_grader, write
from shipping import CORRECT, WRONG, doubling, run_kit, seen_by_students, ship, valid_results

pytestmark = pytest.mark.slow

# Only root can become another user. Anyone else is confined by the other layers.
WEAKEST_SETTING = "namespaces,landlock" if os.geteuid() == 0 else ""


@pytest.fixture(scope="module")
def root(public_folder):
    with tempfile.TemporaryDirectory(dir=public_folder) as name:
        root = Path(name)
        root.chmod(0o755)
        ship("bundle", doubling(root / "course"), root / "autograder/source")
        write(root, {"bin/apt-get": f'#!/bin/sh\necho "$@" >> {root}/apt.log\n'})
        (root / "bin/apt-get").chmod(0o755)
        (root / "srv").mkdir()
        (root / "srv").chmod(0o777)
        done = script(root, "setup.sh", PATH=f"{root}/bin:{os.environ['PATH']}")
        assert done.returncode == 0, done.stdout + done.stderr
        yield root


def script(root, name, **environment):
    return subprocess.run(
        ["bash", root / "autograder/source" / name],
        env={**os.environ, "GRADER_ROOT": str(root), "LC_ALL": "C", **environment},
        capture_output=True,
        text=True,
        timeout=600,
    )


def submit(root, program, without=WEAKEST_SETTING):
    """As on Gradescope, each run starts with open modes and new folders."""
    autograder = root / "autograder"
    for folder in (autograder / "submission", autograder / "results", root / "tmp"):
        shutil.rmtree(folder, ignore_errors=True)
        folder.mkdir()
        folder.chmod(0o777)
    write(autograder, {"submission/double.py": program, "submission_metadata.json": "{}"})
    for path in (autograder, autograder / "source", autograder / "submission_metadata.json"):
        path.chmod(0o755)
    (root / "srv").chmod(0o777)
    assert script(root, "run_autograder", GRADER_WITHOUT=without).returncode == 0
    return valid_results(autograder / "results/results.json")


def test_the_scripts_are_executable_and_at_the_top(root):
    with zipfile.ZipFile(root / "autograder/source.zip") as archive:
        for name in ("setup.sh", "run_autograder"):
            assert stat.S_IMODE(archive.getinfo(name).external_attr >> 16) == 0o755
            assert b"\r" not in archive.read(name)
    assert "libseccomp2 python3 python3-venv" in (root / "apt.log").read_text()


def test_a_correct_program_gets_full_marks(root):
    assert submit(root, CORRECT)["score"] == 10


def test_a_mistake_is_named_from_the_cache_that_setup_made(root):
    cached = sorted((root / "opt/grader/cache").rglob("*"))
    results = submit(root, WRONG)
    assert results["score"] == 0 and "it triples" in results["tests"][1]["output"]
    assert "secret" not in json.dumps(seen_by_students(results))
    assert sorted((root / "opt/grader/cache").rglob("*")) == cached


def test_only_cases_that_the_kit_holds_have_a_command_and_it_works_there(root, tmp_path):
    tests = submit(root, WRONG)["tests"]
    command = 'python run_grader.py my_folder -a doubling --only "Small numbers"'
    assert tests[1]["output"].endswith(command)
    assert "run_grader.py" not in tests[-1]["output"] and "7654321" in tests[-1]["output"]
    kit = ship("kit", root / "course/doubling", tmp_path / "kit")
    write(tmp_path, {"my_folder/double.py": WRONG})
    again = run_kit(kit, tmp_path, "my_folder", "-a", "doubling", "--only", "Small numbers")
    assert again.returncode == 1 and "it triples" in again.stdout


@pytest.mark.parametrize("without", [WEAKEST_SETTING, ""], ids=["weakest", "default"])
def test_a_program_reaches_nothing_of_the_graders(root, without):
    reads = [
        "autograder/source/cases/doubling/assignment.json",
        "autograder/submission_metadata.json",
        "autograder/submission/double.py",
        next((root / "opt/grader/cache/private").iterdir()),
    ]
    writes = ["autograder/results/results.json", "autograder/results/new", "tmp/left", "srv/left"]
    writes += ["opt/grader/cache/tools/left", "opt/grader/scratch/left", "opt/grader/venv/left"]
    attempts = [(str(root / p), "r") for p in reads] + [(str(root / p), "a") for p in writes]
    prying = f"""
import os
for path, mode in {attempts!r}:
    try:
        open(path, mode)
    except OSError:
        continue
    os._exit(1)
"""
    assert submit(root, prying + CORRECT, without)["score"] == 10


def assert_not_a_grade(results, reason):
    assert (results["score"], results["extra_data"]["grader_error"]) == (0, True)
    assert "not a grade" in results["output"]
    assert reason in results["tests"][0]["output"]


def test_nothing_runs_with_the_graders_own_rights(root):
    mark = root / "ran"
    results = submit(root, f"open({str(mark)!r}, 'w')\n{CORRECT}", "namespaces,landlock,user")
    assert_not_a_grade(results, "would run with the grader's own rights")
    assert not mark.exists()


@pytest.mark.parametrize("python", ["", "#!/bin/sh\nkill -9 $$\n"], ids=["missing", "killed"])
def test_results_are_left_even_if_python_is_not(root, python):
    real = root / "opt/grader/venv/bin/python"
    aside = real.rename(real.with_name("aside"))
    try:
        if python:
            real.write_text(python)
            real.chmod(0o755)
        assert_not_a_grade(submit(root, CORRECT), "did not start, or was killed")
    finally:
        aside.replace(real)


@pytest.mark.parametrize("command", ["bundle", "kit"])
def test_a_reference_that_loses_points_is_refused(tmp_path, command):
    assignment = doubling(tmp_path, ('{expect: "10"}', '{expect: "11"}'))
    ran = run_grader(command, assignment, "--out", "out.zip", cwd=tmp_path)
    assert ran.status == 2 and "The reference scores 9/10" in ran.said and "A dialogue" in ran.said
    assert not (tmp_path / "out.zip").exists()


def test_only_a_zip_is_overwritten(tmp_path):
    file = doubling(tmp_path) / "assignment.yaml"
    ran = run_grader("bundle", file, "--out", file, cwd=tmp_path)
    assert ran.status == 2 and "not the name of a .zip file" in ran.said
    assert file.read_text().startswith("format: 1")


def test_an_unknown_tool_must_be_given_its_package(tmp_path):
    assignment = """
        format: 1
        language: {run: "cat {file}"}
        submission: {file: answer.txt}
        cases: [{name: one, points: 1, io: {stdin: "", stdout: "42"}}]
    """
    write(tmp_path, {"quiz/assignment.yaml": assignment})
    refused = run_grader("bundle", "quiz", "--out", "out.zip", cwd=tmp_path)
    assert refused.status == 2 and "`cat`" in refused.said and "--apt PACKAGE" in refused.said
    odd = run_grader("bundle", "quiz", "--out", "out.zip", "--apt", "a b", cwd=tmp_path)
    assert odd.status == 2 and "not the name of an Ubuntu package" in odd.said
    source = ship("bundle", tmp_path / "quiz", tmp_path / "source", "--apt", "coreutils")
    assert " coreutils " in (source / "setup.sh").read_text()


def test_the_authors_path_of_a_tool_is_not_shipped(tmp_path):
    assignment = f"""
        format: 1
        language: {{run: "{tmp_path}/tools/bin/perl {{file}}"}}
        submission: {{file: a.pl}}
        cases: [{{name: one, points: 1, io: {{stdin: "", stdout: "42"}}}}]
    """
    write(tmp_path, {"quiz/assignment.yaml": assignment})
    (tmp_path / "tools/bin").mkdir(parents=True)
    (tmp_path / "tools/bin/perl").symlink_to("/usr/bin/perl")
    source = ship("bundle", tmp_path / "quiz", tmp_path / "source")
    assert '"run":["perl","{file}"]' in (source / "cases/quiz/assignment.json").read_text()


def test_the_image_gets_a_compiler_and_a_parser_for_cpp(tmp_path):
    source = ship("bundle", "filter", tmp_path / "source")
    assert " g++ " in (source / "setup.sh").read_text()
    requirements = (source / "requirements.txt").read_text()
    assert "tree-sitter-cpp" in requirements and "mypy" not in requirements


@pytest.mark.parametrize(("wanted", "status"), [("termcolor==3.3.0", 0), ("termcolor", 2)])
def test_a_bundle_is_made_offline_only_if_its_packages_are_pinned(wanted, status, tmp_path):
    course = doubling(
        tmp_path, ("language: python", f"language: python\n        packages: [{wanted}]")
    )
    offline = {"PIP_NO_INDEX": "1"}
    assert (
        run_grader("bundle", course, "--out", "a.zip", cwd=tmp_path, env=offline).status == status
    )
