"""A tiny assignment, and classes that hand it in."""

import csv
import io
import warnings
import zipfile

from helpers import run_grader, write

RIGHT = "print(2 * int(input()))\n"
SQUARES = "print(int(input()) ** 2)\n"
ADDS_TWO = "print(int(input()) + 2)\n"
CASES = """
    format: 1
    title: Doubling
    language: python
    submission: {file: double.py, helpers: ["*.py"]}
    reference: double.py
    mistakes: mistakes.yaml
    cases:
      - {name: two, points: 4, io: {stdin: "2\\n"}}
      - {name: three, points: 6, io: {stdin: "3\\n"}}
"""
MISTAKES = """
    format: 1
    mistakes:
      - name: the number is squared
        hint: Twice a number is not the number times itself.
        edits: [{replace: "2 * int(input())", with: "int(input()) ** 2"}]
        shown_by: [three]
"""


def doubling(folder):
    files = {"assignment.yaml": CASES, "mistakes.yaml": MISTAKES, "double.py": RIGHT}
    return write(folder / "doubling", files)


def zipped(files):
    """`files` maps names to contents, or is a list of such pairs."""
    data = io.BytesIO()
    with warnings.catch_warnings(), zipfile.ZipFile(data, "w", zipfile.ZIP_DEFLATED) as archive:
        warnings.simplefilter("ignore")  # Some tests repeat a name on purpose.
        for name, content in files.items() if isinstance(files, dict) else files:
            archive.writestr(name, content)
    return data.getvalue()


def grade_class(folder, assignment, *more, source="class", out="out", env=None):
    named = ["-a", assignment] if assignment else []
    return run_grader("class", source, "--out", out, *named, *more, cwd=folder, env=env)


def table(file):
    with open(file, encoding="utf-8-sig", newline="") as opened:
        return list(csv.DictReader(opened))


def scores(out):
    return {row["student"]: row["score"] for row in table(out / "grades.csv")}


def contents(folder):
    """Every file and folder, hidden ones too."""
    return {
        path.relative_to(folder).as_posix(): path.is_file() and path.read_bytes()
        for path in folder.rglob("*")
    }
