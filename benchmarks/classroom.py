"""Time `class` on generated classes, and hold its scores to single runs. Linux only.

python benchmarks/classroom.py [sizes] [jobs] [equality] [--sizes 100,1000]
"""

import argparse
import contextlib
import csv
import json
import os
import random
import re
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import NamedTuple

import yaml

ROOT = Path(__file__).resolve().parent.parent
REFERENCE = ROOT / "reference/filter-python"
GRADER = [sys.executable, str(ROOT / "run_grader.py")]
PARTS = ("sizes", "jobs", "equality")
CORES = len(os.sched_getaffinity(0))
# Each would end by itself if no limit stopped it.
RUNAWAYS = (
    "import time\n    end = time.monotonic() + 30\n    while time.monotonic() < end: pass",
    "for _ in range(20_000): print('flood' * 200)",
)


class Timing(NamedTuple):
    students: int
    jobs: int
    seconds: float
    processor_seconds: float
    # Of the command and its workers together, without the confined programs.
    peak_mb: float


def generate(folder: Path, size: int) -> Path:
    """Distinct programs: one in twenty hangs or floods, and half make known mistakes."""
    reference = (REFERENCE / "filter.py").read_text(encoding="utf-8")
    mistakes = yaml.safe_load((REFERENCE / "mistakes.yaml").read_bytes())["mistakes"]
    chance = random.Random(0)
    for number in range(size):
        text = reference
        if number % 20 == 19:
            runaway = RUNAWAYS[number // 20 % 2]
            text = text.replace("def main() -> None:\n", f"def main() -> None:\n    {runaway}\n")
        else:
            for mistake in chance.sample(mistakes, chance.choice([0, 0, 1, 2])):
                for edit in mistake["edits"]:
                    text = text.replace(edit["replace"], edit["with"])
        student = folder / f"student-{number:04}"
        student.mkdir(parents=True)
        text = text.replace("letter_fits", f"letter_fits_{number}")
        (student / "filter.py").write_text(text, encoding="utf-8")
    return folder


def grade_class(work: Path, size: int, jobs: int) -> Timing:
    source = work / f"class-{size}"
    if not source.exists():
        generate(source, size)
    out = work / f"out-{size}-{jobs}"
    started, peak = time.monotonic(), 0.0
    process = subprocess.Popen(
        [*GRADER, "class", str(source), "--out", str(out), "--jobs", str(jobs)],
        stdout=subprocess.DEVNULL,
        preexec_fn=lambda: os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:jobs]),
    )
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        peak = max(peak, sum(map(peak_mb, [process.pid, *workers(process.pid)])))
        time.sleep(0.1)
    _, status, usage = ended
    process.returncode = os.waitstatus_to_exitcode(status)
    if process.returncode:
        sys.exit(f"The class of {size} ended with status {process.returncode}.")
    timing = Timing(size, jobs, time.monotonic() - started, usage.ru_utime + usage.ru_stime, peak)
    print(timing, file=sys.stderr)
    return timing


def workers(parent: int) -> list[int]:
    found: list[int] = []
    with contextlib.suppress(OSError):
        for file in Path(f"/proc/{parent}/task").glob("*/children"):
            found += map(int, file.read_text().split())
    # A child that has not started its own program yet still shows its parent's memory.
    return [pid for pid in found if "worker.serve" in process_file(pid, "cmdline")]


def process_file(pid: int, name: str) -> str:
    try:
        return Path(f"/proc/{pid}/{name}").read_text()
    except OSError:
        return ""


def peak_mb(pid: int) -> float:
    found = re.search(r"VmHWM:\s*(\d+)", process_file(pid, "status"))
    return int(found[1]) / 1024 if found else 0


def count_differences(work: Path, size: int) -> int:
    with open(work / f"out-{size}-{CORES}/grades.csv", encoding="utf-8-sig", newline="") as file:
        scores = {row["student"]: float(row["score"]) for row in csv.DictReader(file)}
    names = sorted(os.listdir(work / f"class-{size}"))

    def alone(name: str) -> float:
        results = work / "single" / f"{name}.json"
        command = [*GRADER, str(work / f"class-{size}" / name), "--results", str(results)]
        if subprocess.run(command, stdout=subprocess.DEVNULL, check=False).returncode > 1:
            sys.exit(f"{name} could not be graded alone.")
        return float(json.loads(results.read_bytes())["score"])

    different = 0
    with ThreadPoolExecutor(CORES) as threads:
        for done, (name, score) in enumerate(zip(names, threads.map(alone, names), strict=True), 1):
            if score != scores[name]:
                different += 1
                print(f"{name}: {scores[name]} in the class, {score} alone", file=sys.stderr)
            if done % 50 == 0:
                print(f"{done} of {size} compared, {different} differ", file=sys.stderr)
    return different


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", help=f"any of {', '.join(PARTS)} (default: all)")
    parser.add_argument("--sizes", default="100,1000", help="default: %(default)s")
    given = parser.parse_args()
    parts, sizes = given.parts or PARTS, sorted(map(int, given.sizes.split(",")))
    if unknown := set(parts) - set(PARTS):
        parser.error(f"there is no part named {min(unknown)}")
    plan = {
        "sizes": [(size, CORES) for size in sizes],
        "jobs": [(sizes[0], 1), (sizes[0], 2)],
        "equality": [(sizes[-1], CORES)],
    }
    with tempfile.TemporaryDirectory() as folder:
        work = Path(folder)
        # Fills the caches of answers and known mistakes.
        grade_class(work / "warm", 100, CORES)
        runs = sorted({run for part in parts for run in plan[part]})
        timings = {run: grade_class(work, *run) for run in runs}
        different = count_differences(work, sizes[-1]) if "equality" in parts else 0
    print(
        "| Students | Cores | Wall s | Wall ms each | Processor s | Peak MB |",
        "|---" * 6 + "|",
        sep="\n",
    )
    for size, jobs, seconds, processor, peak in timings.values():
        each = 1000 * seconds / size
        print(f"| {size} | {jobs} | {seconds:.1f} | {each:.0f} | {processor:.1f} | {peak:.0f} |")
    if "jobs" in parts:
        one, two = (timings[run].seconds for run in plan["jobs"])
        print(f"\nTwo cores are {one / two:.2f} times as fast as one.")
    if "equality" in parts:
        print(f"\n{sizes[-1] - different} of {sizes[-1]} scores equal their single runs.")
    return int(different > 0)


if __name__ == "__main__":
    sys.exit(main())
