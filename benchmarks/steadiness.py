"""Grade one correct program 50 times with every core loaded, and count the distinct results."""

import json
import os
import subprocess
import sys
import tempfile
from collections import Counter
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
RUNS = 50
# Ends with its parent, and in any case within half an hour.
SPINNER = """
import os, time
parent = os.getppid()
while os.getppid() == parent and time.process_time() < 1800: pass
"""


def grade(results: Path) -> tuple[int, bytes, str]:
    sample = ROOT / "student_submissions/wordle-beginner"
    command = [sys.executable, str(ROOT / "run_grader.py"), str(sample), "--results", str(results)]
    done = subprocess.run(command, capture_output=True)
    return (
        done.returncode,
        done.stdout,
        repr(json.loads(results.read_bytes()) | {"execution_time": 0}),
    )


def main() -> int:
    spinners = [
        subprocess.Popen([sys.executable, "-c", SPINNER]) for _ in range(os.cpu_count() or 1)
    ]
    try:
        with tempfile.TemporaryDirectory() as folder:
            outcomes = Counter(grade(Path(folder, "results.json")) for _ in range(RUNS))
    finally:
        for spinner in spinners:
            spinner.kill()
    statuses = sorted({status for status, _, _ in outcomes})
    print(f"{RUNS} gradings: {len(outcomes)} distinct result(s), with exit status {statuses}")
    return int(len(outcomes) > 1 or statuses != [0])


if __name__ == "__main__":
    sys.exit(main())
