"""Hold `suite` to plain pytest: .venv/bin/python -m benchmarks.suites FOLDER [NAME ...]

FOLDER holds exercises in Exercism's layout. Each is graded on its example and on its stub.
"""

import argparse
import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path
from xml.etree import ElementTree

from grader.assignment.catalog import locate
from grader.grading.answers import prepare
from grader.model.checks import Suite

ROOT = Path(__file__).resolve().parent.parent


def timed(command: list[str], folder: Path) -> float:
    environment = {**os.environ, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    started = time.perf_counter()
    subprocess.run([sys.executable, *command], cwd=folder, env=environment, capture_output=True)
    return time.perf_counter() - started


def by_pytest(folder: Path, suite: str) -> tuple[set[str], float]:
    """The tests that pass, as CLASS::NAME."""
    seconds = timed(["-m", "pytest", "-q", "--tb=no", "--junitxml=out.xml", suite], folder)
    verdicts = [
        ("::".join([*case.attrib["classname"].split(".")[1:], case.attrib["name"]]), len(case))
        for case in ElementTree.parse(folder / "out.xml").iter("testcase")
    ]
    return {name for name, _ in verdicts} - {name for name, faults in verdicts if faults}, seconds


def by_grader(folder: Path, assignment: Path) -> tuple[set[str], float]:
    command = [str(ROOT / "run_grader.py"), ".", "-a", str(assignment)]
    seconds = timed(command, folder)
    tests = json.loads((folder / "results.json").read_text(encoding="utf-8"))["tests"]
    passed = {test["name"] for test in tests if test["status"] == "passed"}
    checks = {case.name: case.trials[0].check for case in prepare(locate(str(assignment)), 1).cases}
    return {
        check.test.partition("::")[2]
        for name, check in checks.items()
        if name in passed and isinstance(check, Suite)
    }, seconds


def compare(exercise: Path, scratch: Path) -> Counter[str]:
    files = json.loads((exercise / ".meta/config.json").read_text(encoding="utf-8"))["files"]
    name, suite = files["solution"][0], files["test"][0]
    programs = {"example": exercise / files["example"][0], "stub": exercise / name}
    assignment = Path(shutil.copytree(exercise, scratch / "assignment"))
    (assignment / "solution").mkdir()
    shutil.copy(programs["example"], assignment / "solution" / name)
    head = {"format": 1, "language": "python", "submission": {"file": name}}
    body = {"reference": f"solution/{name}", "cases": [{"suite": suite}]}
    (assignment / "assignment.yaml").write_text(json.dumps(head | body), encoding="utf-8")
    found: Counter[str] = Counter()
    for turn, kind in enumerate(("example", "example", "stub")):
        theirs, ours = Path(shutil.copytree(exercise, scratch / f"p{turn}")), scratch / f"g{turn}"
        ours.mkdir()
        for folder in (theirs, ours):
            (folder / name).write_bytes(programs[kind].read_bytes() + b"\n# %d\n" % turn)
        wanted, plain = by_pytest(theirs, suite)
        got, graded = by_grader(ours, assignment)
        if wanted != got:
            print(f"{exercise.name}, {kind}: differs on {sorted(wanted ^ got)[:5]}", flush=True)
        # The first command also lists the tests and runs them on the reference.
        label = kind if turn else "first"
        found.update({f"{label} pytest": int(plain * 1000), f"{label} ours": int(graded * 1000)})
        found.update({f"{label} same": wanted == got, f"{label} passed": len(wanted)})
    return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("names", nargs="*")
    options = parser.parse_args()
    exercises = sorted(path.parent.parent for path in options.folder.glob("*/.meta/config.json"))
    exercises = [each for each in exercises if each.name in options.names or not options.names]
    total: Counter[str] = Counter()
    for exercise in exercises:
        with tempfile.TemporaryDirectory() as scratch:
            try:
                total.update(compare(exercise.resolve(), Path(scratch)))
            except FileNotFoundError:
                print(f"{exercise.name}: not graded", flush=True)
    print("| Program | Same verdicts | Tests passed | pytest | Grader |\n|---|---|---|---|---|")
    for label in ("example", "stub", "first"):
        same, passed, plain, ours = (
            total[f"{label} {what}"] for what in ("same", "passed", "pytest", "ours")
        )
        print(
            f"| {label} | {same} of {len(exercises)} | {passed} "
            f"| {plain / 1000:.1f} s | {ours / 1000:.1f} s |"
        )


if __name__ == "__main__":
    main()
