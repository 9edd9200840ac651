"""`class` is killed, interrupted, run twice at once, or loses a worker."""

import contextlib
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from classes import RIGHT, SQUARES, contents, doubling, grade_class, scores
from helpers import ROOT, write

from grader.classroom import store
from grader.reports.class_records import Brief

pytestmark = pytest.mark.slow

SLOW = "for _ in range(2_000_000): pass\n"


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    """A folder with a class, its assignment, and the results of an undisturbed run."""
    folder = tmp_path_factory.mktemp("whole")
    write(folder / "class", {f"s{n}/double.py": SLOW + (RIGHT, SQUARES)[n % 2] for n in range(6)})
    assert grade_class(folder, doubling(folder)).status == 0
    return folder


@contextlib.contextmanager
def started(whole, folder, jobs=2):
    (folder / "tmp").mkdir()
    command = [ROOT / "run_grader.py", "class", whole / "class", "--out", "out"]
    with subprocess.Popen(
        [sys.executable, *command, "-a", whole / "doubling", "--jobs", str(jobs)],
        cwd=folder,
        env={**os.environ, "TMPDIR": str(folder / "tmp")},
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def again(whole, folder):
    return grade_class(folder, whole / "doubling", source=whole / "class")


def until(condition):
    deadline = time.monotonic() + 120
    while not (found := condition()):
        assert time.monotonic() < deadline
        time.sleep(0.005)
    return found


def children(pid):
    with contextlib.suppress(OSError):
        files = Path(f"/proc/{pid}/task").glob("*/children")
        return [int(child) for file in files for child in file.read_text().split()]
    return []


def descendants(pid):
    return [each for child in children(pid) for each in (child, *descendants(child))]


def workers(pid):
    with contextlib.suppress(OSError):
        return [
            c for c in children(pid) if "worker.serve" in Path(f"/proc/{c}/cmdline").read_text()
        ]
    return []


def alive(pid):
    with contextlib.suppress(OSError):
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    return False


def midway(process, folder):
    """Wait until some students are done and others are running. Returns every process."""
    until(lambda: len(list(folder.glob("out/students/*/report.html"))) >= 2)
    return until(lambda: len(found := descendants(process.pid)) > 3 and found)


def test_kill_9_ends_the_workers_and_the_same_command_resumes(whole, tmp_path):
    with started(whole, tmp_path) as process:
        family = midway(process, tmp_path)
        process.kill()
        until(lambda: not any(map(alive, family)))
    assert not (tmp_path / "out/grades.csv").exists()
    write(tmp_path / "out", {".0123456789ab.part": "", "students/s5/.0123456789ab.part": ""})
    done = len(list(tmp_path.glob("out/students/*/report.html")))
    assert f"{6 - done} graded, {done} unchanged" in again(whole, tmp_path).out
    assert contents(tmp_path / "out") == contents(whole / "out")
    assert not contents(tmp_path / "tmp")


def test_ctrl_c_leaves_nothing_behind(whole, tmp_path):
    with started(whole, tmp_path) as process:
        family = midway(process, tmp_path)
        os.killpg(process.pid, signal.SIGINT)
        assert process.wait() == 130
        assert not any(map(alive, family))
        assert process.stdout.read().endswith("student).\n\nInterrupted.\n")
    assert not contents(tmp_path / "tmp")
    assert contents(tmp_path / "out").items() < contents(whole / "out").items()


def test_a_second_run_on_the_same_folder_is_refused(whole, tmp_path):
    with started(whole, tmp_path) as process:
        midway(process, tmp_path)
        process.send_signal(signal.SIGSTOP)
        second = again(whole, tmp_path)
        process.send_signal(signal.SIGCONT)
        assert process.wait() == 0
    assert second.status == 2 and "Another run is writing to" in second.err
    assert contents(tmp_path / "out") == contents(whole / "out")


def test_a_worker_that_dies_costs_nobody(whole, tmp_path):
    with started(whole, tmp_path) as process:
        midway(process, tmp_path)
        os.kill(until(lambda: workers(process.pid))[0], signal.SIGKILL)
        assert process.wait() == 0
    assert contents(tmp_path / "out") == contents(whole / "out")


def test_a_submission_whose_worker_dies_twice_has_no_score_until_the_next_run(whole, tmp_path):
    with started(whole, tmp_path, jobs=1) as process:
        next(line for line in process.stdout if "6 submissions" in line)
        for _ in range(2):
            worker = until(lambda: workers(process.pid))[0]
            os.kill(worker, signal.SIGKILL)
            until(lambda worker=worker: not alive(worker))
        assert "s0: The process that was grading it died, twice." in process.stdout.read()
    assert scores(tmp_path / "out") == {**scores(whole / "out"), "s0": ""}
    assert "s0: no score -> 10" in again(whole, tmp_path).out
    assert contents(tmp_path / "out") == contents(whole / "out")


@pytest.mark.parametrize("writes", range(3))
def test_a_save_that_stops_between_two_writes_is_not_trusted(tmp_path, monkeypatch, writes):
    def save(results, version):
        files = dict.fromkeys((store.RESULTS, store.REPORT), version.encode())
        results.save("a", version, Brief(1), files)

    def failing(path, data):
        if next(allowed, None) is None:
            raise KeyboardInterrupt
        path.write_bytes(data)

    allowed = iter(range(writes))
    with store.open_store(tmp_path) as results:
        save(results, "old")
        monkeypatch.setattr(store, "write_atomically", failing)
        with pytest.raises(KeyboardInterrupt):
            save(results, "new")
        assert results.fingerprint("a") == ("" if writes else "old")
