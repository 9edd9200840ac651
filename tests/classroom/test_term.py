"""A class from its download to the gradebook, through the command line."""

import itertools
import json
import shutil
import signal
import subprocess
import sys

import pytest
from classes import (
    RIGHT,
    SQUARES,
    contents,
    doubling,
    grade_class,
    gradescope_export,
    page_text,
    scores,
    table,
    with_reflection,
    zipped,
)
from helpers import ROOT, write

pytestmark = pytest.mark.slow

POLICY = "format: 1\ndue: 2027-03-11T23:59:00-05:00\nlate: {percent_per_day: 10}\n"
ON_TIME, TWO_DAYS_LATE = "2027-03-12 04:58:00.000000000 Z", "2027-03-13 06:00:00.000000000 Z"
EXPORT = """\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (40),Doubling (41),Current Score
    Points Possible,,,,,20.00,15.00,(read only)
"One, Student",71,001,s1@x.edu,A,18.00,{},90.00
"Two, Student",72,002,s2@x.edu,A,EX,{},
"Three, Student",73,003,s3@x.edu,A,,{},
"Four, Student",74,004,s4@x.edu,A,1.00,{},5.00
"One, Student",75,005,s5@x.edu,B,2.00,3.00,10.00
"""
# Runs the grader, and kills it just before its Nth change to the folder `out`.
KILLER = """
import os, signal, sys
root, left = sys.argv.pop(1), [int(sys.argv.pop(1))]
def watch(event, details):
    if event in ("os.rename", "os.remove") and "/out/" in str(details[0]):
        left[0] -= os.path.exists(details[0])
        if left[0] < 0:
            os.kill(os.getpid(), signal.SIGKILL)
sys.addaudithook(watch)
sys.path.insert(0, root)
from grader.commands import main
sys.exit(main(sys.argv[1:]))
"""


def test_a_term(tmp_path):
    assignment, out = with_reflection(tmp_path), tmp_path / "out"
    cases = (assignment / "assignment.yaml").read_text()
    mistaken = cases.replace('"3\\n"}', '"3\\n", stdout: "9\\n"}')
    write(assignment, {"assignment.yaml": mistaken})
    uploads = {
        "Student One": (ON_TIME, {"double.py": RIGHT, "reflection.pdf": b"%PDF one"}),
        "Student Two": (TWO_DAYS_LATE, {"double.py": RIGHT, "Reflection.PDF": b"%PDF two"}),
        "Student Three": (TWO_DAYS_LATE, {"double.py": RIGHT, "essay.pdf": b"%PDF three"}),
        "Student Four": (ON_TIME, {"double.py": SQUARES}),
    }
    files = {"class": zipped(gradescope_export(uploads)), "policy.yaml": POLICY}
    write(tmp_path, {**files, "export.csv": EXPORT.format("", "", "", "")})

    def run(*more):
        return grade_class(tmp_path, assignment, "--policy", "policy.yaml", *more)

    # Nobody has a score before a person has read the PDFs.
    first = run()
    assert first.status == 1 and "4 graded, 0 unchanged, 0 not graded. 4 unfinished." in first.out
    assert {(r["score"], r["status"]) for r in table(out / "grades.csv")} == {("", "unfinished")}
    blank = (out / "adjustments.csv").read_text(encoding="utf-8-sig").splitlines()
    assert blank[:2] == [
        "student,id,extension_days,Reflection,override,comment",
        "Student Four,004,,,,",
    ]
    assert "reflection.pdf Missing 1 student Student Four Handed in" in page_text(
        out / "index.html"
    )
    copies = sorted(path.read_bytes() for path in out.glob("students/*/handed-in/reflection.pdf"))
    assert copies == [b"%PDF one", b"%PDF three", b"%PDF two"]

    # As Excel saves it in Germany.
    adjustments = (
        "student;id;extension_days;Reflection;override;comment\r\n"
        "Student Four;4;;0;;\r\nStudent One;1;;4,5;;Schön; <b>sehr</b>\r\n"
        "Student Three;3;2;5;;\r\nStudent Two;2;;5;;\r\n"
    )
    write(out, {"adjustments.csv": adjustments.encode("utf-8-sig")})
    before = contents(out)
    refused = run()
    assert refused.status == 2 and "adjustments.csv:3: This row has more cells" in refused.err
    assert contents(out) == before
    saved = adjustments.replace("Schön; <b>sehr</b>", '"Schön; <b>sehr</b>"').encode("utf-8-sig")
    write(out, {"adjustments.csv": saved})
    second = run()
    assert second.status == 0 and "0 graded, 4 unchanged" in second.out
    assert list(scores(out).values()) == ["10", "8.5", "9", "7.2"]

    write(assignment, {"assignment.yaml": cases})
    third = run("--gradebook", "export.csv")
    assert third.status == 0 and "4 graded, 0 unchanged" in third.out
    assert "Student Four: 10 -> 4 Student One: 8.5 -> 14.5 Student Three: 9 -> 15" in third.said
    assert "with no upload, and left as they were: One, Student 4 students" in third.said
    assert (out / "adjustments.csv").read_bytes() == saved
    assert (out / "gradebook-filled.csv").read_text() == EXPORT.format(14.5, 12, 15, 4)
    late = table(out / "grades.csv")[-1]
    steps = [late[key] for key in "late program_score raw_score days_late penalty score".split()]
    assert steps == ["late", "10", "15", "2", "3", "12"]

    four, one, three, two = map(page_text, sorted(out.glob("handback/*/report.html")))
    assert (
        "Program 10/10 Reflection 5/5 Raw score 15/15 Late penalty -3 Score 12/15 Submitted "
        "2027-03-13 01:00:00 UTC-05:00, and due 2027-03-11 23:59:00 UTC-05:00. That counts as "
        "2 days late, which costs 20% of the score earned."
    ) in two
    assert "Score 15/15" in three and "with your extension. That counts as on time." in three
    assert "Comment: Schön; <b>sehr</b>" in one and "the number is squared" in four
    stored = json.loads(next(out.glob("students/student-four*/grade.json")).read_bytes())
    assert (stored["format"], stored["sources"][0]["files"]) == (1, {"double.py": SQUARES})

    write(tmp_path, {"policy.yaml": POLICY.replace("10", "20")})
    assert "Student Two: 12 -> 9 4 students: 0 graded, 4 unchanged" in run().said
    assert not (out / "gradebook-filled.csv").exists()
    assert "The last run had a --policy. This one has none" in grade_class(tmp_path, assignment).out


def test_kill_9_at_any_write_loses_no_adjustment(tmp_path):
    assignment, out = with_reflection(tmp_path), tmp_path / "out"
    write(tmp_path / "class", {"a_11_901_double.py": RIGHT, "b_12_902_double.py": RIGHT})
    grade_class(tmp_path, assignment)
    saved = b"student,Reflection,comment\na,2,Mine\n"
    write(tmp_path, {"out/adjustments.csv": saved, "class/a_11_901_double.py": SQUARES})
    (tmp_path / "class/b_12_902_double.py").unlink()
    shutil.copytree(out, tmp_path / "start")
    assert grade_class(tmp_path, assignment).status == 0
    whole = contents(out)
    assert scores(out) == {"a": "6"}
    for changes in itertools.count():
        shutil.rmtree(out)
        shutil.copytree(tmp_path / "start", out)
        command = [ROOT, str(changes), "class", "class", "--out", "out", "-a", assignment]
        done = subprocess.run([sys.executable, "-c", KILLER, *command], cwd=tmp_path)
        if done.returncode != -signal.SIGKILL:
            break
        assert (out / "adjustments.csv").read_bytes() == saved
        grade_class(tmp_path, assignment)
        assert contents(out) == whole, changes
    assert done.returncode == 0 and changes > 15


@pytest.mark.parametrize(
    ("name", "zone", "score", "words"),
    [
        ("a_LATE_11_901_double.py", "", "10", "nothing was deducted. It marks 1 student as late."),
        ("HW_a_attempt_2027-03-12-00-30-00_double.py", "", "10", "times have no zone, so nothing"),
        ("HW_a_attempt_2027-03-12-00-30-00_double.py", "America/New_York", "9", "Median score: 9"),
        ("HW_a_attempt_2027-03-12-00-30-00_double.py", "Europe/Lisbon", "10", "Median score: 10"),
        ("1-2 - a - Mar 13, 2027 1205 AM/double.py", "America/New_York", "8", "Median score: 8"),
    ],
)
def test_only_a_time_with_a_zone_costs_anything(tmp_path, name, zone, score, words):
    policy = POLICY + (f"timezone: {zone}\n" if zone else "")
    write(tmp_path, {f"class/{name}": RIGHT, "policy.yaml": policy})
    ran = grade_class(tmp_path, doubling(tmp_path), "--policy", "policy.yaml")
    assert words in ran.said and scores(tmp_path / "out") == {"a": score}
    assert zone or words in page_text(tmp_path / "out/index.html")


def test_an_override_scores_an_upload_that_could_not_be_graded(tmp_path):
    adjustments = "student,override,comment\na,7,Graded from your email.\n"
    write(
        tmp_path,
        {"class/a.zip": "damaged", "class/b.py": RIGHT, "out/adjustments.csv": adjustments},
    )
    assert grade_class(tmp_path, doubling(tmp_path)).status == 0
    assert scores(tmp_path / "out") == {"a": "7", "b": "10"}
    assert page_text(tmp_path / "out/handback/a/report.html") == (
        "a Score, set by the course staff 7/10 Comment: Graded from your email."
    )


def test_a_whole_folder_that_the_first_release_wrote_opens(tmp_path):
    out = shutil.copytree(ROOT / "tests/fixtures/class-of-first-release", tmp_path / "out")
    write(tmp_path / "class", {"one_11_901_double.py": RIGHT, "two_LATE_12_902_double.py": SQUARES})
    old = table(out / "grades.csv")[1:]
    ran = grade_class(tmp_path, doubling(tmp_path))
    assert ran.status == 0 and "download). No longer in the class: gone 2 students" in ran.said
    for before, now in zip(old, table(out / "grades.csv"), strict=True):
        assert list(now.items())[: len(before)] == list(before.items())
    grade_class(tmp_path, tmp_path / "doubling", out="fresh")
    assert contents(out) == contents(tmp_path / "fresh")
