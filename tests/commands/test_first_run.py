"""A bare Python sets itself up once, whatever happens to it on the way."""

import os
import shutil
import signal
import subprocess
import sys
import time

import pytest
from helpers import ROOT

pytestmark = pytest.mark.slow

SETTING_UP = "Some packages are missing. Installing them, once"


def test_an_interrupted_and_then_a_concurrent_first_run(tmp_path):
    clone, home = tmp_path / "my clone", tmp_path / "home"
    home.mkdir()
    for name in ("grader", "cases", "reference"):
        shutil.copytree(ROOT / name, clone / name)
    for name in ("run_grader.py", "requirements.txt"):
        shutil.copy(ROOT / name, clone)
    before = set(os.listdir(clone))

    def start():
        # -S leaves out every installed package.
        return subprocess.Popen(
            [sys.executable, "-S", "run_grader.py", "reference/filter-python"],
            cwd=clone,
            env={**os.environ, "XDG_CACHE_HOME": str(home), "GRADER_CACHE": ""},
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            start_new_session=True,
        )

    interrupted = start()
    while not list(clone.glob(".venv/lib/*/site-packages/ptyprocess")):
        assert interrupted.poll() is None
        time.sleep(0.05)
    os.killpg(interrupted.pid, signal.SIGKILL)
    assert SETTING_UP in interrupted.communicate()[0]

    outputs = [run.communicate()[0] for run in [start(), start()]]
    assert all("Score: 100/100" in output for output in outputs), outputs
    assert sum(SETTING_UP in output for output in outputs) == 1
    assert SETTING_UP not in start().communicate()[0]
    assert set(os.listdir(clone)) - before == {".venv", "results.json"}
    assert not list(home.iterdir())
