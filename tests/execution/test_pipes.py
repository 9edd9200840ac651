"""The path that Windows and macOS take gives the verdicts that the terminal gives."""

import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from helpers import ROOT, edited, run_grader, write
from shipping import CORRECT, WRONG, doubling, verdicts

pytestmark = pytest.mark.slow

PIPES = {"GRADER_WITHOUT": "warden"}
# Each of these ends by itself, in case the limit that it tests does not hold.
HANG = "import time\nend = time.process_time() + 40\nwhile time.process_time() < end: pass\n"
FLOOD = "for _ in range(300_000): print('x' * 50)\n"


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return doubling(tmp_path_factory.mktemp("assignment"))


def both_ways(folder, *arguments):
    return [run_grader(*arguments, cwd=folder, env=env) for env in ({}, PIPES)]


@pytest.mark.parametrize(
    ("program", "score"),
    [
        (CORRECT, 10),
        (WRONG, 0),
        ("import sys\n" + CORRECT.replace('input("Number? \\n")', "sys.stdin.readline()"), 9),
        (CORRECT.replace("print(", "1 / 0; print("), 8),
        (CORRECT.replace("    twice =", "    open(__file__ + '.gone')\n    twice ="), 0),
        (CORRECT.replace("    print(", "    input(); print("), 8),
        ("import os; os._exit(0)", 0),
        (FLOOD, 0),
    ],
    ids=["correct", "wrong", "no prompt", "crash", "path", "reads twice", "exits", "flood"],
)
def test_the_report_is_the_same(tmp_path, assignment, program, score):
    write(tmp_path, {"double.py": program})
    terminal, pipes = both_ways(tmp_path, "double.py", "-a", assignment)
    assert (pipes.score, pipes.out) == (score, terminal.out)


@pytest.mark.parametrize("edits", [[], [("♡", "♢")]], ids=["correct", "wrong heart"])
def test_wordle_games_have_the_same_report(tmp_path, edits):
    write(tmp_path, {"wordle.py": edited("wordle", *edits)})
    terminal, pipes = both_ways(tmp_path, "wordle.py", "--only", "Whole games")
    assert (pipes.status, pipes.out) == (len(edits), terminal.out)


def test_a_compiled_program_can_be_talked_to(tmp_path):
    program = """
        #include <iostream>
        int main() { int n; while (std::cin >> n && n) std::cout << n * 2 << "\\n"; }
    """
    cases = """
        format: 1
        language: cpp
        submission: {file: double.cpp}
        cases:
          - name: right
            points: 1
            session: [{send: "2"}, {expect: "4"}, {send: "4"}, {expect: "8"}, {send: "0"}]
          - {name: wrong, points: 1, session: [{send: "2"}, {expect: "5"}]}
          - {name: piped, points: 1, io: {stdin: "3 0", stdout: "6"}}
    """
    write(tmp_path, {"double.cpp": program, "talk/assignment.yaml": cases})
    ran = run_grader("double.cpp", "-a", "talk", cwd=tmp_path, env=PIPES)
    assert verdicts(ran.results) == {"right": "passed", "wrong": "failed", "piped": "passed"}


def test_a_hang_is_stopped(tmp_path):
    limits = ("title: Doubling", "limits: {cpu_seconds: 0.5, wall_seconds: 0.5}")
    assignment = doubling(tmp_path, limits)
    write(tmp_path, {"double.py": CORRECT + HANG})
    ran = run_grader(
        "double.py", "-a", assignment, "--only", "From a pipe", cwd=tmp_path, env=PIPES
    )
    assert ran.status == 1 and "still running when its time ran out" in ran.said


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[0] != "Z"
    except OSError:
        return False


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return condition()


def test_a_child_of_the_program_is_ended_with_it(tmp_path, assignment):
    note = tmp_path / "pid"
    starts = "import subprocess\nchild = subprocess.Popen(['sleep', '60'])\n"
    write(
        tmp_path,
        {"double.py": f"{starts}print(child.pid, file=open({str(note)!r}, 'w'))\n{CORRECT}"},
    )
    ran = run_grader(
        "double.py", "-a", assignment, "--only", "From a pipe", cwd=tmp_path, env=PIPES
    )
    assert ran.status == 0
    assert eventually(lambda: not is_running(int(note.read_text())))


def test_ctrl_c_leaves_no_process_folder_or_results(tmp_path):
    assignment = doubling(tmp_path, ("title: Doubling", "limits: {cpu_seconds: 30}"))
    note, scratch = tmp_path / "pid", tmp_path / "scratch"
    scratch.mkdir()
    announce = f"import os\nwith open({str(note)!r}, 'w') as file: print(os.getpid(), file=file)\n"
    write(tmp_path, {"double.py": announce + HANG})
    with subprocess.Popen(
        [sys.executable, ROOT / "run_grader.py", "double.py", "-a", assignment, "--only", "pipe"],
        cwd=tmp_path,
        env={**os.environ, **PIPES, "TMPDIR": str(scratch)},
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
    ) as grader:
        assert eventually(lambda: note.exists() and note.read_text())
        grader.send_signal(signal.SIGINT)
        assert b"Interrupted" in grader.communicate(timeout=30)[1]
    assert grader.returncode == 130
    assert not is_running(int(note.read_text()))
    assert list(scratch.iterdir()) == [] and not (tmp_path / "results.json").exists()


def test_hearts_survive_a_cp1252_locale(tmp_path):
    write(tmp_path, {"wordle.py": edited("wordle", ("♡", "♢"))})
    environment = {**PIPES, "PYTHONIOENCODING": "cp1252", "LC_ALL": "C"}
    ran = run_grader("wordle.py", "--only", "A game that is won", cwd=tmp_path, env=environment)
    assert (ran.status, ran.err) == (1, "")
    assert "♥♡♥__" in ran.out
