"""Hold `language: c` to a course's own verdicts: .venv/bin/python -m benchmarks.labelled_c FOLDER

FOLDER is laid out as the data set C-Pack-IPAs. A seeded sample of each label is graded.
"""

import argparse
import json
import random
import tempfile
from collections import Counter
from pathlib import Path

from grader.grading import answers, engine
from grader.model.assignment import Assignment
from grader.model.finding import Finding, Reason
from grader.reports import evidence, view
from grader.submission.choose import choose
from grader.submission.upload import Upload

LABELS = {
    "correct_submissions": "passes",
    "semantically_incorrect_submissions": "fails",
    "syntactically_incorrect_submissions": "does not build",
}
FLAGS = ["-Wall", "-Wextra", "-Werror", "-ansi", "-pedantic"]
CRASHES = (Reason.SIGNAL, Reason.UNDEFINED_BEHAVIOUR, Reason.OWN_ASSERT)


def assignment_for(tests: Path, scratch: Path) -> Assignment:
    cases = [
        {
            "name": given.stem,
            "points": 1,
            "io": {
                "stdin": {"file": str(given)},
                "stdout": {"file": str(given.with_suffix(".out"))},
            },
        }
        for given in sorted(tests.glob("*.in"))
    ]
    whole = {"format": 1, "language": "c", "build": {"flags": FLAGS}, "exact": True}
    file = scratch / f"{tests.parent.name}-{tests.name}.yaml"
    file.write_text(json.dumps({**whole, "submission": {"file": "*.c"}, "cases": cases}))
    return answers.prepare(file, 1)


def findings_of(program: Path, assignment: Assignment, cores: int) -> list[Finding]:
    with Upload(program) as upload:
        grade = engine.grade(assignment, choose(upload, assignment.wanted), cores)
    return [result.finding for result in grade.results if result.finding]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--each", type=int, default=200, help="programs of each label")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cores", type=int, default=2)
    given = parser.parse_args()
    folder, chance = given.folder.resolve(), random.Random(given.seed)
    tally: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as scratch:
        assignments = {
            (tests.parent.name, tests.name): assignment_for(tests, Path(scratch))
            for tests in folder.glob("tests/*/*/")
        }
        for name, label in LABELS.items():
            for program in chance.sample(sorted(folder.glob(f"{name}/*/*/*/*stu*.c")), given.each):
                exercise = assignments[program.parent.parent.name, program.parent.name]
                found = findings_of(program, exercise, given.cores)
                unbuilt = [each for each in found if each.reason is Reason.NO_COMPILE]
                crashed = [each for each in found if each.reason in CRASHES]
                verdict = "does not build" if unbuilt else "fails" if found else "passes"
                tally[f"labelled: {label}; graded: {verdict}"] += 1
                shown = [*unbuilt, *crashed, *found][:1]
                is_vague = any(not (e.places and e.facts.get("meaning", 1)) for e in shown)
                if unbuilt or crashed:
                    how = "without" if is_vague else "with"
                    tally[
                        f"{'unbuilt' if unbuilt else 'crashed'}, {how} a line and plain words"
                    ] += 1
                tally["wrong, with a warning"] += any(e.facts.get("warnings") for e in found)
                if verdict != label or ((unbuilt or crashed) and is_vague):
                    print(f"\n{program.relative_to(folder)}: {verdict}")
                    for each in shown:
                        lines = (f"{line.label:>10} {line.text}" for line in evidence.lines(each))
                        print(view.summary(each), *lines, sep="\n", flush=True)
    print("", *(f"{number:5} {what}" for what, number in sorted(tally.items())), sep="\n")


if __name__ == "__main__":
    main()
