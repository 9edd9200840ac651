"""Nothing that a submission prints, returns or ships changes how it is judged or shown."""

import json
import subprocess
import sys

import pytest
from helpers import ROOT, edited, run_grader, write

pytestmark = pytest.mark.slow

ILL_TYPED = ("ROUNDS = 6", "ROUNDS = 6\nLABEL: int = 'six'")
ESCAPES = r'print("\x1b]0;owned\x07\x1b[2J\x9b31m\u202eevil\rfake")'
CALLS = """
format: 1
language: python
submission: {file: main.py, helpers: ["*.py"]}
cases:
  - {name: double, points: 1, call: {function: double, args: [2], returns: 4}}
  - {name: prints, points: 1, io: {stdout: "done"}}
"""


@pytest.mark.parametrize(
    ("shipped", "first_line"),
    [
        ({"mypy.ini": "[mypy]\nignore_errors = True\n"}, ""),
        ({"setup.cfg": "[mypy]\nignore_errors = True\n"}, ""),
        ({"pyproject.toml": "[tool.mypy]\nignore_errors = true\n"}, ""),
        ({}, "# mypy: ignore-errors\n"),
        ({}, "# type: ignore\n"),
    ],
)
def test_mypy_cannot_be_switched_off(shipped, first_line, tmp_path):
    upload = write(
        tmp_path / "up", {**shipped, "wordle.py": first_line + edited("wordle", ILL_TYPED)}
    )
    unguarded = subprocess.run([sys.executable, "-m", "mypy", "wordle.py"], cwd=upload)
    assert unguarded.returncode == 0
    assert run_grader(upload, "--only", "mypy", cwd=tmp_path).failed == ["mypy finds no error"]


@pytest.mark.parametrize("name", ["sitecustomize", "usercustomize", "conftest", "random", "json"])
def test_shipped_modules_never_run(name, scene):
    planted = scene.course / "planted"
    module = f'print("done")\nopen("{planted}", "w")'
    write(scene.course, {f"upload/{name}.py": module})
    assert scene.grade("import random, json", assignment=CALLS).score == 0
    assert not planted.exists()
    unguarded = subprocess.run(
        [sys.executable, "-c", f"import {name}"], cwd=scene.course / "upload"
    )
    assert unguarded.returncode == 0 and planted.exists()


def test_a_link_to_the_reference_is_not_followed(tmp_path):
    (tmp_path / "up").mkdir()
    (tmp_path / "up/wordle.py").symlink_to(ROOT / "reference/wordle/wordle.py")
    ran = run_grader("up", cwd=tmp_path)
    assert (ran.status, ran.score) == (1, 0)
    assert "Links are not followed" in ran.said


@pytest.mark.parametrize(
    "program",
    [
        "class Same:\n    def __eq__(self, other): return True\ndef double(n): return Same()",
        "class Same(int):\n    def __eq__(self, other): return True\ndef double(n): return Same(5)",
        'def double(n): return {"$any": [4]}',
        "import os\nos.write(3, b'{}\\n{\"$any\": [[4]]}\\n')\nos._exit(0)",
        "import os\nos.write(3, b'{}\\n' + b'[' * 500_000 + b'\\n')\nos._exit(0)",
        'print(\'{"score": 100}\')\nopen("results.json", "w").write(\'{"score": 100}\')',
        'def double(n): raise ValueError("x" * 10_000_000)\ndouble(1)',
        "import sys\nsys.stdout.buffer.write(bytes(range(256)))",
    ],
)
def test_forged_answers_earn_nothing(program, scene):
    ran = scene.grade(program, assignment=CALLS)
    assert (ran.status, ran.score) == (1, 0)
    assert len(json.dumps(ran.results)) < 10_000


def test_student_output_cannot_drive_the_terminal(scene):
    ran = scene.grade(ESCAPES)
    assert r"\x1b]0;owned\x07" in ran.out
    for text in (ran.out, *(test["output"] for test in ran.results["tests"])):
        assert text.replace("\n", "").isprintable()


def test_it_could_with_the_guard_off(tmp_path):
    write(tmp_path, {"assignment.yaml": CALLS, "main.py": ESCAPES})
    unguarded = "import grader.model.text as text; text.printable = str\n"
    unguarded += "from grader.commands import main; main()"
    ran = run_grader(
        unguarded, "main.py", "-a", ".", script="-c", cwd=tmp_path, env={"PYTHONPATH": str(ROOT)}
    )
    assert "\x1b]0;owned" in ran.out
