"""A tiny assignment, and classes that hand it in."""

import csv
import html
import io
import re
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


def with_reflection(folder):
    """Doubling out of 15, of which a person gives five for a PDF."""
    assignment = doubling(folder)
    text = (assignment / "assignment.yaml").read_text()
    text = text.replace('["*.py"]}', '["*.py"], reminders: {reflection.pdf: Hand in the PDF.}}')
    text += "  - {name: Reflection, points: 5, manual: true}\n"
    return write(assignment, {"assignment.yaml": text})


def gradescope_export(uploads):
    """`uploads` holds, for each name, the time and the files."""
    files, metadata = {}, ""
    for number, (name, (time, own)) in enumerate(uploads.items(), 1):
        metadata += f"submission_{number}:\n  :created_at: {time}\n  :submitters:\n"
        metadata += f"  - {{':name': {name}, ':sid': '00{number}', ':email': s{number}@x.edu}}\n"
        files |= {f"submission_{number}/{file}": text for file, text in own.items()}
    return {"submission_metadata.yml": metadata, **files}


def page_text(file):
    """The words of a page, or of its bytes."""
    source = file.decode() if isinstance(file, bytes) else file.read_text(encoding="utf-8")
    body = re.sub(r"<[^>]*>", " ", source.partition("<body>")[2])
    return " ".join(html.unescape(body).split())
