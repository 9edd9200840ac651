"""Time `class` when only the policy, the adjustments or one program has changed. Linux only.

python benchmarks/marks.py [--students 1000] [--keep FOLDER]

The class is that of classroom.py. All of it is late, so that every report changes.
"""

import argparse
import os
import random
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import classroom
from disguises import disguised

ROOT = Path(__file__).resolve().parent.parent
POLICY = "format: 1\ndue: 2027-03-11T23:59:00-05:00\nlate: {{percent_per_day: {}}}\n"


def generate(folder: Path, size: int) -> None:
    samples = sorted(ROOT.glob("student_submissions/styles/wordle-*/wordle.py"))
    texts = [path.read_text(encoding="utf-8") for path in samples]
    texts = [text for text in texts if "import *" not in text and "__future__" not in text]
    chance = random.Random(0)
    metadata, export = [], ["Student,ID,SIS User ID,Section,Lab (1)", "Points Possible,,,,100"]
    for number, student in enumerate(sorted(classroom.generate(folder / "class", size).iterdir())):
        # Never called. It makes the program long, and much of it nobody else's.
        own = disguised("own.py", chance.choice(texts), chance, edits=40)
        own = own.replace("spare = 0", f"spare = {number}").replace("\n", "\n    ")
        with open(student / "filter.py", "a", encoding="utf-8") as file:
            file.write(f"\n\ndef own():\n    {own}\n")
        person = f"{{name: Student {number}, sid: s{number}}}"
        metadata.append(
            f"{student.name}: {{created_at: 2027-03-13 12:00:00 Z, submitters: [{person}]}}"
        )
        export.append(f"Student {number},{number},s{number},A,")
    (folder / "class/submission_metadata.yml").write_text("\n".join(metadata))
    (folder / "export.csv").write_text("\n".join(export))


def timed(folder: Path, change: str, *more: str) -> str:
    options = ["--out", "out", "-a", "filter-python", "--policy", "policy.yaml", *more]
    options += ["--gradebook", "export.csv", "--column", "Lab"]
    command = [sys.executable, str(ROOT / "run_grader.py"), "class", "class", *options]
    started = time.monotonic()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout
        tally = [line for line in process.stdout if " unchanged, " in line]
        _, status, usage = os.wait4(process.pid, 0)
    if status:
        sys.exit(f"class ended with status {os.waitstatus_to_exitcode(status)}.")
    graded, seconds = tally[0].split()[2], time.monotonic() - started
    return f"| {change} | {graded} | {seconds:.1f} | {usage.ru_maxrss >> 10} |"


def measure(folder: Path, size: int) -> None:
    if not (folder / "class").exists():
        generate(folder, size)
    policy, adjustments = folder / "policy.yaml", folder / "out/adjustments.csv"
    policy.write_text(POLICY.format(10))
    adjustments.unlink(missing_ok=True)
    print("| Change | Graded | Wall s | Largest process, MB |\n" + "|---" * 4 + "|")
    print(timed(folder, "The first run"), flush=True)
    policy.write_text(POLICY.format(15))
    print(timed(folder, "The policy"))
    adjustments.write_text("id,extension_days\n" + "".join(f"s{n},1\n" for n in range(size)))
    print(timed(folder, "An extension for everybody"))
    print(timed(folder, "--show after_published", "--show", "after_published"))
    with open(folder / "class/student-0000/filter.py", "a", encoding="utf-8") as file:
        file.write("# Changed.\n")
    print(timed(folder, "One program, so that all are compared again"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=1000)
    parser.add_argument("--keep", type=Path, help="work here, and use its grades the next time")
    given = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        measure(given.keep or Path(folder), given.students)


if __name__ == "__main__":
    main()
