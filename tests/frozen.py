"""What every sample was told of each case that it did not pass. It guards changes to the engine.

After a change that is meant to alter results, run this file and read the difference in git.
"""

import functools
import json
import sys
from pathlib import Path

FILE = Path(__file__).with_name("fixtures") / "frozen-results.json"


@functools.cache
def load():
    return json.loads(FILE.read_text(encoding="utf-8"))


def verdicts(grade):
    from grader.reports.view import summary

    return [
        " | ".join([r.name, r.status, r.cause, r.mistake, summary(r.finding) if r.finding else ""])
        for r in grade.results
        if r.status != "passed"
    ]


def freeze():
    from in_process import CORES, prepared

    from grader.assignment import catalog
    from grader.assignment.samples import load_samples
    from grader.grading import engine
    from grader.submission.choose import Submission

    found = {
        f"{name}: {sample.name}": verdicts(
            engine.grade(prepared(name), Submission(sample.source), CORES)
        )
        for name in ("wordle", "filter", "filter-python")
        for sample in load_samples(catalog.load(catalog.locate(name)))
    }
    FILE.write_text(json.dumps(found, indent=0, ensure_ascii=False) + "\n", encoding="utf-8")


if __name__ == "__main__":
    sys.path.insert(0, str(FILE.parents[2]))
    freeze()
