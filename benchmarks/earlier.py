"""Time this checkout beside an earlier commit: .venv/bin/python benchmarks/earlier.py COMMIT"""

import argparse
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import workloads
from peers import WRONG
from workloads import FILTER, ROOT, WORDLE

RIGHT = ("", "")


def seconds(
    root: Path, cases: Path | str, program: Path, edit: tuple[str, str], cache: Path
) -> float:
    """Of the whole command, on a submission that it has not seen."""
    with tempfile.TemporaryDirectory() as folder:
        comment = "#" if program.suffix == ".py" else "//"
        text = program.read_text(encoding="utf-8").replace(*edit)
        Path(folder, program.name).write_text(f"{text}{comment} {folder}\n", encoding="utf-8")
        command = [sys.executable, str(root / "run_grader.py"), ".", "-a", str(cases)]
        environment = {**os.environ, "GRADER_CACHE": str(cache)}
        started = time.perf_counter()
        done = subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)
        took = time.perf_counter() - started
    if done.returncode != (edit != RIGHT):
        sys.exit(f"{root} gave the wrong verdict:\n{done.stdout}{done.stderr}")
    return took


def compare(earlier: Path, scratch: Path, rounds: int) -> None:
    roots = {"earlier": earlier, "now": ROOT}
    drawn = {
        "games": workloads.games(20),
        "more": workloads.games(200),
        "io": workloads.filters(20),
    }
    folders = {
        (side, name): workloads.lay_out(scratch / f"{side}-{name}", work, root)
        for side, root in roots.items()
        for name, work in drawn.items()
    }
    works = {
        "The whole Wordle rubric": ("wordle", WORDLE, RIGHT),
        "The same, with a wrong answer": ("wordle", WORDLE, WRONG),
        "The whole filter rubric": ("filter", FILTER, RIGHT),
        "20 games": ("games", WORDLE, RIGHT),
        "200 games": ("more", WORDLE, RIGHT),
        "20 filter cases": ("io", FILTER, RIGHT),
    }
    print("| Work | Earlier | Now | Time now, as a share |\n|---|---|---|---|")
    for title, (name, program, edit) in works.items():
        times: dict[str, list[float]] = {side: [] for side in roots}
        # In turn, so that drift affects both alike. The first round only warms the caches.
        for _ in range(rounds + 1):
            for side, root in roots.items():
                cases = folders.get((side, name), name)
                times[side].append(seconds(root, cases, program, edit, scratch / f"cache-{side}"))
        before, now = (statistics.median(times[side][1:]) for side in roots)
        print(f"| {title} | {before:.2f} s | {now:.2f} s | {now / before:.0%} |", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("commit")
    parser.add_argument("--rounds", type=int, default=11)
    given = parser.parse_args()
    scratch = Path(tempfile.mkdtemp(prefix="earlier-"))
    try:
        earlier = scratch / "checkout"
        subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, earlier], check=True)
        subprocess.run(["git", "-C", earlier, "checkout", "--quiet", given.commit], check=True)
        compare(earlier, scratch, given.rounds)
    finally:
        shutil.rmtree(scratch)


if __name__ == "__main__":
    main()
