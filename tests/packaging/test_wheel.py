"""The package, installed into a clean environment away from the checkout."""

import os
import shutil
import subprocess
import sys
import zipfile

import pytest
from helpers import REFERENCES, ROOT, write
from shipping import CORRECT, doubling, run_kit

pytestmark = pytest.mark.slow

SOURCES = ["grader", "cases", "reference", "student_submissions"]
SETTINGS = ["pyproject.toml", "requirements.txt", "README.md", ".gitignore"]


def run(*command, cwd):
    unwanted = ("PYTHONPATH", "PYTHONDONTWRITEBYTECODE", "GRADER_CACHE")
    environment = {name: value for name, value in os.environ.items() if name not in unwanted}
    done = subprocess.run(
        list(map(str, command)), cwd=cwd, env=environment, capture_output=True, timeout=900
    )
    said = (done.stdout + done.stderr).decode()
    assert done.returncode == 0, said
    return said


@pytest.fixture(scope="module")
def repository(tmp_path_factory):
    """The working tree as a repository of its own, so that uncommitted changes are tested."""
    folder = tmp_path_factory.mktemp("repository")
    for name in SOURCES:
        shutil.copytree(ROOT / name, folder / name)
    for name in SETTINGS:
        shutil.copy(ROOT / name, folder)
    git = ["git", "-c", "user.name=test", "-c", "user.email=test@example.invalid"]
    for words in (["init"], ["add", "."], ["commit", "--no-gpg-sign", "-m", "Everything"]):
        run(*git, *words, cwd=folder)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git URL"])
def commands(request, repository, tmp_path_factory):
    """The folder of the new environment's commands."""
    folder = tmp_path_factory.mktemp("installed")
    source = f"git+{repository.as_uri()}"
    if request.param == "wheel":
        run(sys.executable, "-m", "pip", "wheel", "--no-deps", repository, cwd=folder)
        (source,) = folder.glob("*.whl")
    run(sys.executable, "-m", "venv", "venv", cwd=folder)
    run(folder / "venv/bin/pip", "install", "--no-compile", source, "pytest", cwd=folder)
    return folder / "venv/bin"


def test_an_installed_grader_does_all_that_a_checkout_does(commands, tmp_path):
    """One test, because several workers would each install their own copy."""
    for name in ("wordle", "filter"):
        work = write(tmp_path / name, {REFERENCES[name].name: REFERENCES[name].read_bytes()})
        assert "Score: 100/100" in run(commands / "run-grader", work, cwd=tmp_path)

    own = doubling(tmp_path)
    write(tmp_path, {"work/double.py": CORRECT})
    options = ["--submission=work", f"--submission-assignment={own}"]
    assert "5 passed" in run(commands / "pytest", *options, cwd=tmp_path)

    for command in ("bundle", "kit"):
        run(commands / "run-grader", command, own, "--out", f"{command}.zip", cwd=tmp_path)
        with zipfile.ZipFile(tmp_path / f"{command}.zip") as archive:
            assert [name for name in archive.namelist() if "wordle" in name] == []
            archive.extractall(tmp_path / command)
    assert "pexpect" in (tmp_path / "bundle/requirements.txt").read_text()
    assert "Score: 4/4" in run_kit(tmp_path / "kit", tmp_path, "work", "--html", "r.html").stdout
