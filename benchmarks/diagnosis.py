"""Diagnose a folder of programs: .venv/bin/python -m benchmarks.diagnosis ASSIGNMENT FOLDER

Each entry of FOLDER is one upload. Each is graded with and without a diagnosis, in turn.
"""

import argparse
import random
import statistics
import time
from collections import Counter
from pathlib import Path

from grader.assignment.catalog import locate
from grader.grading import answers, engine, mistakes
from grader.model.assignment import Assignment
from grader.model.grade import Grade
from grader.reports import terminal
from grader.reports.view import Invocation
from grader.submission.choose import Submission, choose
from grader.submission.upload import Upload


def timed(
    assignment: Assignment, submission: Submission, cores: int, diagnoses: bool
) -> tuple[Grade, float]:
    started = time.perf_counter()
    grade = engine.grade(
        assignment, submission, cores, diagnosis="for staff" if diagnoses else "none"
    )
    return grade, time.perf_counter() - started


def keep(folder: Path, name: str, submission: Submission, grade: Grade) -> None:
    """For a reader to judge: the program, its report and its repair."""
    files = getattr(submission.source, "files", {})
    parts = [*files.values(), terminal.render([grade], Invocation(), terminal.Paint())]
    folder.mkdir(parents=True, exist_ok=True)
    text = "\n=====\n".join([*parts, *(grade.diagnosis.repaired or {}).values()])
    (folder / f"{name}.txt").write_text(text, encoding="utf-8")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("assignment")
    parser.add_argument("folder", type=Path)
    parser.add_argument("--sample", type=int, help="only so many, drawn at random")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cores", type=int, default=2)
    parser.add_argument("--reports", type=Path, help="a folder to write each report to")
    given = parser.parse_args()
    assignment = answers.prepare(locate(given.assignment), given.cores)
    mistakes.warm(assignment, given.cores)
    paths = sorted(given.folder.iterdir())
    paths = random.Random(given.seed).sample(paths, min(len(paths), given.sample or len(paths)))
    tally: Counter[str] = Counter()
    extra = []
    for path in paths:
        with Upload(path) as upload:
            submission = choose(upload, assignment.wanted)
        plain, before = timed(assignment, submission, given.cores, diagnoses=False)
        if not any(each.finding and each.kind != "rule" for each in plain.results):
            continue
        grade, after = timed(assignment, submission, given.cores, diagnoses=True)
        extra.append(after - before)
        faults = grade.diagnosis.faults
        tally["got a line"] += any(fault.pointers for fault in faults)
        tally["got a repair that passes"] += grade.diagnosis.repaired is not None
        tally["got another score"] += grade.score != plain.score
        if given.reports:
            keep(given.reports, path.name, submission, grade)
    print(f"{len(extra)} of {len(paths)} programs are wrong.")
    for what in ("got a line", "got a repair that passes", "got another score"):
        print(f"{tally[what]:5} ({tally[what] / max(1, len(extra)):.0%}) {what}")
    if extra:
        median, most = statistics.median(extra), max(extra)
        print(f"A diagnosis took {median:.2f} s more at the median, and {most:.2f} s at most.")


if __name__ == "__main__":
    main()
