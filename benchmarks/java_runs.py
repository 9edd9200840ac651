"""Time twenty Java stdin cases beside javac and java: .venv/bin/python benchmarks/java_runs.py"""

import argparse
import json
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import workloads
from workloads import ROOT

PROGRAM = ROOT / "tests/fixtures/filter-java/Filter.java"


def plainly(folder: Path, cases: list[dict[str, str]]) -> None:
    subprocess.run(["javac", "-d", "classes", PROGRAM.name], cwd=folder, check=True)
    for case in cases:
        command = ["java", "-cp", "classes", PROGRAM.stem]
        printed = subprocess.check_output(command, cwd=folder, input=case["stdin"], text=True)
        if printed != case["stdout"]:
            sys.exit("The program gave a wrong answer.")


def graded(folder: Path, cases: list[dict[str, str]]) -> None:
    command = [sys.executable, str(ROOT / "run_grader.py"), PROGRAM.name, "-a", "a.yaml"]
    subprocess.run(command, cwd=folder, check=True, capture_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=7)
    rounds, cases = parser.parse_args().rounds, workloads.filters(20)["filters"]
    listed = [{"name": f"case {n}", "points": 1, "io": case} for n, case in enumerate(cases)]
    whole = {"format": 1, "language": "java", "submission": {"file": PROGRAM.name}, "cases": listed}
    times: dict[str, list[float]] = {}
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "a.yaml").write_text(json.dumps(whole))
        # In turn, so that drift affects both alike. The first round only warms the caches.
        for number in range(rounds + 1):
            Path(folder, PROGRAM.name).write_text(f"{PROGRAM.read_text()}// {number}\n")
            for way in (plainly, graded):
                started = time.perf_counter()
                way(Path(folder), cases)
                times.setdefault(way.__name__, []).append(time.perf_counter() - started)
    plain, ours = (statistics.median(each[1:]) for each in times.values())
    print(
        f"javac and 20 runs of java: {plain:.2f} s. The grader: {ours:.2f} s ({ours / plain:.0%})."
    )


if __name__ == "__main__":
    main()
