"""Time this grader beside check50 and gradescope-utils: .venv/bin/python benchmarks/peers.py"""

import argparse
import json
import os
import re
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import workloads
from workloads import FILTER, ROOT, WORDLE

US, PEERS = "run-grader", ("check50", "gradescope-utils")
WRONG = ("clue[partner] = ELSEWHERE", "clue[partner] = MISS")
# Ends by itself, in case a peer leaves it running.
ENDLESS = ("    clue = [", "    import time\n    while time.process_time() < 8: pass\n    clue = [")


class Task(NamedTuple):
    tool: str
    cases: Path | str
    program: Path
    edit: tuple[str, str] = ("", "")


class Bench:
    def __init__(self, scratch: Path, peers: Path) -> None:
        self._scratch, self._peers = scratch, peers

    def seconds(self, task: Task, cache: str = "warm") -> float:
        command, folder = self._prepare(task)
        started = time.perf_counter()
        done = subprocess.run(
            command, cwd=folder, env=self._environment(cache), capture_output=True
        )
        seconds = time.perf_counter() - started
        if _all_passed(task.tool, done) != (task.edit == ("", "")):
            sys.exit(
                f"{task} gave the wrong verdict:\n{done.stdout.decode()}{done.stderr.decode()}"
            )
        return seconds

    def peak_megabytes(self, task: Task, cache: str) -> float:
        """Of the grader's own process. What it runs is held to the limits instead."""
        command, folder = self._prepare(task)
        environment = self._environment(cache)
        grader = subprocess.Popen(command, cwd=folder, env=environment, stdout=subprocess.DEVNULL)
        peak = 0
        while grader.poll() is None:
            found = re.search(r"VmHWM:\s*(\d+)", Path(f"/proc/{grader.pid}/status").read_text())
            peak = int(found[1]) if found else peak
            time.sleep(0.002)
        return peak / 1024

    def _environment(self, cache: str) -> dict[str, str]:
        return {**os.environ, "GRADER_CACHE": str(self._scratch / f"cache-{cache}")}

    def _prepare(self, task: Task) -> tuple[list[str], Path]:
        """A submission that no tool has seen before."""
        folder = Path(tempfile.mkdtemp(dir=self._scratch))
        comment = "#" if task.program.suffix == ".py" else "//"
        text = task.program.read_text(encoding="utf-8").replace(*task.edit)
        (folder / task.program.name).write_text(f"{text}{comment} {folder.name}\n", "utf-8")
        commands: dict[str, list[object]] = {
            US: [sys.executable, ROOT / "run_grader.py", ".", "-a", task.cases],
            "check50": [self._peers / "bin/check50", "--dev", "-o", "json", "--", task.cases],
            "gradescope-utils": [self._peers / "bin/python", f"{task.cases}/gradescope_tests.py"],
        }
        return list(map(str, commands[task.tool])), folder


def _all_passed(tool: str, done: "subprocess.CompletedProcess[bytes]") -> bool:
    if tool == US:
        return done.returncode == 0
    report = json.loads(done.stdout)
    if tool == "check50":
        return all(result["passed"] for result in report["results"])
    return all(test["status"] == "passed" for test in report["tests"])


def measure(bench: Bench, tasks: dict[str, Task], rounds: int) -> dict[str, float]:
    """Medians. Each round runs every task once, so that drift affects all alike."""
    times: dict[str, list[float]] = {name: [] for name in tasks}
    for _ in range(rounds):
        for name, task in tasks.items():
            times[name].append(bench.seconds(task))
    return {name: statistics.median(each) for name, each in times.items()}


def compare(bench: Bench, scratch: Path, rounds: int) -> Iterator[str]:
    works = {
        "20 games": (workloads.games(20), WORDLE),
        "200 games": (workloads.games(200), WORDLE),
        "20 filters": (workloads.filters(20), FILTER),
    }
    tasks: dict[str, Task] = {}
    for name, (work, program) in works.items():
        folder = workloads.lay_out(scratch / name.replace(" ", "-"), work)
        tasks |= {f"{tool} {name}": Task(tool, folder, program) for tool in (US, *PEERS)}
    tasks |= {"wordle": Task(US, "wordle", WORDLE), "filter": Task(US, "filter", FILTER)}
    tasks["wrong games"] = tasks[f"{US} 20 games"]._replace(edit=WRONG)
    tasks["wrong wordle"] = tasks["wordle"]._replace(edit=WRONG)
    loops = {f"{t} loop": tasks[f"{t} 20 games"]._replace(edit=ENDLESS) for t in (US, *PEERS)}
    loops["wordle loop"] = tasks["wordle"]._replace(edit=ENDLESS)
    measure(bench, {**tasks, "warm": loops["wordle loop"]}, rounds=1)
    took = measure(bench, tasks, rounds) | measure(bench, loops, rounds=1)
    for tool in (US, *PEERS):
        took[f"{tool} further"] = (took[f"{tool} 200 games"] - took[f"{tool} 20 games"]) / 180

    def faster(title: str, work: str, target: float) -> str:
        ours, *theirs = (took[f"{tool} {work}"] for tool in (US, *PEERS))
        ratio = min(theirs) / ours
        verdict = f"{ratio:.2f} times as fast | at least {target} | {_met(ratio >= target)}"
        return f"| {title} | {_time(ours)} | {' / '.join(map(_time, theirs))} | {verdict} |"

    def within(title: str, ours: str, bases: list[str], target: float) -> str:
        base = min(took[name] for name in bases)
        ratio = took[ours] / base
        verdict = f"{ratio:.2f} times as long | at most {target} | {_met(ratio <= target)}"
        return f"| {title} | {_time(took[ours])} | {_time(base)} | {verdict} |"

    yield f"| Work | {US} | Against ({' / '.join(PEERS)}) | Ratio | Target | |"
    yield "|---|---|---|---|---|---|"
    yield faster("The same 20 games", "20 games", 2.5)
    yield faster("Each further game", "further", 5)
    yield faster("The same 20 filter cases, with the build", "20 filters", 1.5)
    for name, cases, target in (("wordle", "20 games", 1.5), ("filter", "20 filters", 2)):
        title = f"The whole {name} rubric, against the faster peer's {cases}"
        yield within(title, name, [f"{peer} {cases}" for peer in PEERS], target)
    yield within(
        "A wrong answer in 20 games, against a right one", "wrong games", [f"{US} 20 games"], 1.5
    )
    yield within("The same in the whole wordle rubric", "wrong wordle", ["wordle"], 1.5)
    yield faster("An endless loop in 20 games", "loop", 6)
    yield f"\nAn endless loop in the whole wordle rubric: {_time(took['wordle loop'])}"
    yield "\n| Assignment | Cold first run | Peak memory, cold | Peak memory, warm |"
    yield "|---|---|---|---|"
    for name in ("wordle", "filter"):
        cold = bench.seconds(tasks[name], cache=f"{name}-timed")
        peaks = [bench.peak_megabytes(tasks[name], cache=name) for _ in ("cold", "warm")]
        yield f"| {name} | {_time(cold)} | {peaks[0]:.0f} MB | {peaks[1]:.0f} MB |"


def _time(seconds: float) -> str:
    return f"{seconds * 1000:.1f} ms" if seconds < 0.1 else f"{seconds:.2f} s"


def _met(met: bool) -> str:
    return "met" if met else "missed"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    parser.add_argument("--peers", type=Path, help="a venv that already has the two peers")
    given = parser.parse_args()
    scratch = Path(tempfile.mkdtemp(prefix="peers-"))
    try:
        peers = given.peers or scratch / "venv"
        if not given.peers:
            subprocess.run([sys.executable, "-m", "venv", peers], check=True)
            install = ["-m", "pip", "install", "--quiet", "check50", "gradescope-utils"]
            subprocess.run([str(peers / "bin/python"), *install], check=True)
        for line in compare(Bench(scratch, peers), scratch, given.rounds):
            print(line, flush=True)
    finally:
        shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
