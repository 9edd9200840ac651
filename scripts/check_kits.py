"""Use each built-in kit as a student would: python scripts/check_kits.py FOLDER_OF_KITS.

This needs only the standard library, so that it runs wherever a kit must.
"""

import json
import shutil
import subprocess
import sys
import tempfile
import zipfile
from pathlib import Path

SAMPLES = Path(__file__).resolve().parent.parent / "student_submissions"
# The kit, a sample, and the exit status and the score that it must get there.
RUNS = (
    ("wordle", "wordle-beginner", 0, 16),
    ("wordle", "wordle-repeated-letters", 1, 11),
    ("filter", "filter-beginner", 0, 51),
    ("filter", "filter-stage-1", 1, 40),
    ("filter-python", "filter-python-beginner", 0, 51),
    ("filter-python", "no-work/exits.py", 1, 0),
)


def grade(kit_zip: Path, sample: Path) -> tuple[int, float | None]:
    """Python also exits with 1 when it crashes, so the status alone would prove too little."""
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as temporary:
        kit = Path(temporary, "my kit")
        with zipfile.ZipFile(kit_zip) as archive:
            archive.extractall(kit)
        (kit / "my_folder").mkdir()
        for file in sample.iterdir() if sample.is_dir() else [sample]:
            if file.is_file():
                shutil.copy(file, kit / "my_folder")
        # -S hides whatever packages this Python has.
        command = [sys.executable, "-S", "run_grader.py", "my_folder"]
        done = subprocess.run(command, cwd=kit, stdin=subprocess.DEVNULL, timeout=300, check=False)
        results = kit / "results.json"
        score = json.loads(results.read_bytes())["score"] if results.exists() else None
    return done.returncode, score


def main(kits: str) -> int:
    faults = []
    for kit, sample, status, score in RUNS:
        print(f"\n=== The {kit} kit on {sample}", flush=True)
        got = grade(Path(kits, f"{kit}.zip"), SAMPLES / sample)
        if got != (status, score):
            faults.append(f"{sample}: the status and score are {got}, not {(status, score)}.")
    print(
        "", *faults, f"{len(RUNS) - len(faults)} of {len(RUNS)} runs ended as they must.", sep="\n"
    )
    return int(bool(faults))


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit(__doc__)
    sys.exit(main(sys.argv[1]))
