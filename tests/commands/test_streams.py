"""Who reads the report, and from where the command is run, change no result."""

import json
import os
import subprocess
import sys

import pytest
from helpers import ROOT, run_grader, write

FILES = {
    "a/assignment.yaml": """
        format: 1
        language: python
        submission: {file: p.py}
        reference: p.py
        cases: [{name: one, points: 1, io: {stdout: ok}}]
    """,
    "a/p.py": "print('ok')",
    "class/ann/p.py": "print('ok')",
    "class/bob/p.py": "print('no')",
}


@pytest.mark.slow
@pytest.mark.parametrize("stream", [">&-", ">&- 2>&- <&-", ">/dev/full", ">&$BROKEN 2>&1"])
@pytest.mark.parametrize(
    ("command", "status", "leaves"),
    [
        ("class/ann -a a", 0, "results.json"),
        ("class/bob -a a", 1, "results.json"),
        ("class class -a a --out out", 0, "out/grades.csv"),
        ("verify a", 0, "a"),
    ],
)
def test_a_closed_or_broken_stdout(tmp_path, stream, command, status, leaves):
    unread, broken = os.pipe()
    os.close(unread)
    line = f"BROKEN={broken}; {sys.executable} {ROOT / 'run_grader.py'} {command} {stream}"
    done = subprocess.run(["bash", "-c", line], cwd=write(tmp_path, FILES), pass_fds=[broken])
    os.close(broken)
    assert done.returncode == status and (tmp_path / leaves).exists()
    if leaves == "results.json":
        assert json.loads((tmp_path / leaves).read_text())["score"] == 1 - status


def test_the_command_to_run_again_works_from_awkward_paths(tmp_path):
    write(tmp_path, {"-my a/assignment.yaml": FILES["a/assignment.yaml"], "-my a/p.py": ""})
    write(tmp_path, {"-my work/p.py": "print('no')"})
    (tmp_path / "the grader").symlink_to(ROOT)
    ran = run_grader(
        "--assignment=-my a", "--", "-my work", cwd=tmp_path, script="the grader/run_grader.py"
    )
    command = ran.out.partition("Run it again: python")[2].splitlines()[0]
    again = subprocess.run(sys.executable + command, shell=True, cwd=tmp_path, capture_output=True)
    assert again.returncode == 1 and b"Fix this first: one" in again.stdout
