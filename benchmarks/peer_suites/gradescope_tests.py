"""The benchmark's cases for gradescope-utils, with pexpect's delays off."""

import json
import shutil
import subprocess
import sys
import unittest
from pathlib import Path
from typing import Any

import pexpect
from gradescope_utils.autograder_utils.json_test_runner import JSONTestRunner

HERE = Path(__file__).parent
WORK = json.loads((HERE / "work.json").read_text(encoding="utf-8"))
TIMEOUT = 3  # check50's default


def play(game: dict[str, Any]) -> None:
    Path("common5.txt").write_text(game["common5.txt"])
    child: Any = pexpect.spawn(sys.executable, ["wordle.py"], encoding="utf-8", timeout=TIMEOUT)
    child.delaybeforesend = child.delayafterread = None
    child.ptyproc.delayafterclose = 0
    try:
        for step in game["session"]:
            if "send" in step:
                child.sendline(step["send"])
            else:
                child.expect_exact(step["expect"])
        child.expect(pexpect.EOF)
    finally:
        child.close(force=True)


def feed(case: dict[str, str]) -> None:
    done = subprocess.run(
        ["./filter"], input=case["stdin"], capture_output=True, text=True, timeout=TIMEOUT
    )
    assert done.stdout == case["stdout"]


def as_test(action: Any, case: object) -> unittest.TestCase:
    def run(_: unittest.TestCase) -> None:
        action(case)

    test: unittest.TestCase = type("Case", (unittest.TestCase,), {"runTest": run})()
    return test


if WORK["filters"]:
    subprocess.run(["g++", "-std=c++17", "filter.cpp", "-o", "filter"], check=True)
else:
    shutil.copy(HERE / "scrabble5.txt", ".")
tests = [as_test(play, game) for game in WORK["games"]]
tests += [as_test(feed, case) for case in WORK["filters"]]
JSONTestRunner(stream=sys.stdout).run(unittest.TestSuite(tests))
