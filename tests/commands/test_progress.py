"""The first use of an assignment says what it is waiting for, and later ones say nothing."""

import os
import subprocess
import sys

import pexpect
import pytest
from helpers import ROOT, write

pytestmark = pytest.mark.slow

COMMAND = [sys.executable, str(ROOT / "run_grader.py"), "p.py", "-a", "sums"]
STEP = "Preparing sums, only this once: running the reference..."


@pytest.fixture
def environment(tmp_path):
    assignment = "format: 1\nlanguage: python\nsubmission: {file: p.py}\nreference: r.py\n"
    assignment += "limits: {cpu_seconds: 10, wall_seconds: 20}\n"
    assignment += 'cases: [{name: a, points: 1, io: {stdin: ""}}]\n'
    slow = "import time\nwhile time.process_time() < 1.2:\n    pass\nprint(1)\n"
    write(tmp_path, {"sums/assignment.yaml": assignment, "sums/r.py": slow, "p.py": "print(1)"})
    return {**os.environ, "GRADER_CACHE": str(tmp_path / "cache")}


def test_a_log_hears_of_a_long_wait_once(tmp_path, environment):
    first, second = (
        subprocess.run(COMMAND, cwd=tmp_path, env=environment, capture_output=True, text=True)
        for _ in range(2)
    )
    assert STEP in first.stderr.splitlines()
    assert (second.returncode, second.stderr, second.stdout) == (0, "", first.stdout)


def test_a_terminal_shows_each_step_and_then_clears_the_line(tmp_path, environment):
    child = pexpect.spawn(COMMAND[0], COMMAND[1:], cwd=tmp_path, env=environment, encoding="utf-8")
    child.expect_exact("reading its cases...", timeout=120)
    child.expect_exact(f"\r{STEP}", timeout=120)
    child.expect(r"\r +\r", timeout=120)
    child.expect(pexpect.EOF, timeout=120)
    assert "1/1" in child.before


@pytest.mark.parametrize(
    "arguments", [("class", "all", "-a", "sums", "--out", "out"), ("kit", "sums", "--out", "k.zip")]
)
def test_other_commands_tell_of_the_wait_too(tmp_path, environment, arguments):
    write(tmp_path, {"all/ada/p.py": "print(1)", "all/bo/p.py": "print(2)"})
    done = subprocess.run(
        [*COMMAND[:2], *arguments], cwd=tmp_path, env=environment, capture_output=True, text=True
    )
    assert (done.returncode, STEP in done.stderr.splitlines()) == (0, True), done.stderr
