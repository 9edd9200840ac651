"""Time whole commands, each on programs that no tool has seen, and check their verdicts."""

import csv
import json
import os
import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

Edit = tuple[str, str]
RIGHT: Edit = ("", "")


class Work(NamedTuple):
    """`edits` makes one program each. More than one are graded as a class."""

    cases: str
    program: Path
    edits: Sequence[Edit] = (RIGHT,)
    is_cold: bool = False
    # A program that is edited is wrong, unless it is only slow.
    is_only_slow: bool = False


class Tool(NamedTuple):
    name: str
    # A checkout of this grader, or a peer's virtual environment.
    home: Path
    # Where `Work.cases` lie, unless they are built in.
    cases: Path

    @property
    def is_ours(self) -> bool:
        return (self.home / "run_grader.py").exists()


def medians(work: Work, tools: Sequence[Tool], rounds: int, scratch: Path) -> dict[str, float]:
    """The tools take turns, so that drift affects all alike. A first round warms the caches."""
    for tool in (each for each in tools if each.is_ours):
        _seconds(work._replace(edits=list(dict.fromkeys(work.edits)), is_cold=False), tool, scratch)
    times = [{tool.name: _seconds(work, tool, scratch) for tool in tools} for _ in range(rounds)]
    return {tool.name: statistics.median(each[tool.name] for each in times) for tool in tools}


def peak_megabytes(work: Work, tool: Tool, scratch: Path) -> float:
    """Of the grader's own process. What it runs is held to the limits instead."""
    command, folder, environment = _prepare(work, tool, scratch)
    quiet = subprocess.DEVNULL
    grader = subprocess.Popen(command, cwd=folder, env=environment, stdout=quiet, stderr=quiet)
    peak = 0
    while grader.poll() is None:
        found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{grader.pid}/status").read_text())
        peak = int(found[1]) if found else peak
        time.sleep(0.002)
    return peak / 1024


def _seconds(work: Work, tool: Tool, scratch: Path) -> float:
    command, folder, environment = _prepare(work, tool, scratch)
    started = time.perf_counter()
    done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
    seconds = time.perf_counter() - started
    if _passed(tool, done, folder) != [work.is_only_slow or each == RIGHT for each in work.edits]:
        sys.exit(f"{tool.name} gave a wrong verdict on {work.cases}:\n{done.stdout}{done.stderr}")
    return seconds


def _prepare(work: Work, tool: Tool, scratch: Path) -> tuple[list[str], Path, Mapping[str, str]]:
    folder = Path(tempfile.mkdtemp(dir=scratch))
    is_class = len(work.edits) > 1
    comment = "#" if work.program.suffix == ".py" else "//"
    for number, edit in enumerate(work.edits):
        own = folder / f"class/student-{number:04}" if is_class else folder
        own.mkdir(parents=True, exist_ok=True)
        text = work.program.read_text(encoding="utf-8")
        if edit[0] not in text:
            sys.exit(f"{work.program} lacks {edit[0]!r}")
        (own / work.program.name).write_text(f"{text.replace(*edit)}{comment} {own}\n", "utf-8")
    cases = tool.cases / work.cases if (tool.cases / work.cases).exists() else work.cases
    command: list[object]
    if tool.is_ours:
        what = ["class", "class", "--out", "out"] if is_class else ["."]
        command = [sys.executable, tool.home / "run_grader.py", *what, "-a", cases]
    elif tool.name == "check50":
        command = [tool.home / "bin/check50", "--dev", "-o", "json", "--", cases]
    else:
        command = [tool.home / "bin/python", f"{cases}/gradescope_tests.py"]
    cache = tempfile.mkdtemp(dir=scratch) if work.is_cold else scratch / f"cache-{tool.name}"
    return list(map(str, command)), folder, {**os.environ, "GRADER_CACHE": str(cache)}


def _passed(tool: Tool, done: "subprocess.CompletedProcess[str]", folder: Path) -> list[bool]:
    if (folder / "out/grades.csv").exists():
        with open(folder / "out/grades.csv", encoding="utf-8-sig", newline="") as file:
            return [float(row["score"]) == 100 for row in csv.DictReader(file)]
    if tool.is_ours:
        return [done.returncode == 0] if done.returncode in (0, 1) else []
    report = json.loads(done.stdout)
    if tool.name == "check50":
        return [all(result["passed"] for result in report["results"])]
    return [all(test["status"] == "passed" for test in report["tests"])]
