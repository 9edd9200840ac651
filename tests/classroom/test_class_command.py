"""`class`, through the command line."""

import json
import os
import shutil
import sys

import pexpect
import pytest
from classes import ADDS_TWO, RIGHT, SQUARES, contents, doubling, grade_class, scores, table, zipped
from helpers import ROOT, edited, run_grader, write

from grader.model.grade import Grade, Result
from grader.reports import class_records

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return doubling(tmp_path_factory.mktemp("assignment"))


@pytest.fixture(scope="module")
def mixed(tmp_path_factory, assignment):
    """A zipped class with one of everything, graded on a machine without UTF-8."""
    folder = tmp_path_factory.mktemp("mixed")
    files = {
        "right/double.py": RIGHT,
        "李 Ünal.zip": zipped({"work/double.py": SQUARES}),
        "=1+1/double.py": ADDS_TWO,
        "clear\x1b[2J.zip": b"not a zip",
        "flood/double.py": "for _ in range(10_000): print('x' * 1000)",
        "absent/essay.pdf": "",
        "huge/double.py": "#" * 3_000_000,
        "packed.tar.gz": "",
        "notes.txt": "",
    }
    write(folder, {"class": zipped(files)})
    ascii_only = {"LC_ALL": "C", "PYTHONUTF8": "0", "PYTHONCOERCECLOCALE": "0"}
    return folder / "out", grade_class(folder, assignment, env=ascii_only)


def test_every_student_has_a_score_or_a_reason(mixed):
    out, ran = mixed
    assert {row["student"]: (row["score"], row["reason"]) for row in table(out / "grades.csv")} == {
        "right": ("10", ""),
        "李 Ünal": ("4", ""),
        "'=1+1": ("4", ""),
        "flood": ("0", ""),
        "absent": ("0", "We could not find double.py in your upload."),
        "clear\\x1b[2J": ("", "clear\\x1b[2J.zip is damaged, or is not a zip. Make it again."),
        "huge": ("", "double.py is larger than the limit of 256 KB."),
        "packed": ("", "packed.tar.gz is not a zip. Unpack it first."),
    }
    assert ran.status == 1
    assert "8 students: 5 graded, 0 unchanged, 3 not graded." in ran.out
    assert "Left out: notes.txt: It is not a folder, a zip or a program." in ran.said
    assert "\x1b" not in ran.said and "Traceback" not in ran.said
    assert [row["file"] for row in table(out / "skipped.csv")] == ["notes.txt"]


def test_the_spreadsheet_and_each_students_files(mixed):
    out, _ = mixed
    assert (out / "grades.csv").read_bytes().startswith(b"\xef\xbb\xbfstudent,score,id,email,")
    for row in table(out / "grades.csv"):
        if row["score"]:
            results = json.loads((out / row["report"]).with_name("results.json").read_bytes())
            assert results["score"] == float(row["score"]) == int(row["two"]) + int(row["three"])
            assert f"{row['score']}/10" in (out / row["report"]).read_text(encoding="utf-8")
        else:
            assert row["report"] == row["two"] == row["three"] == ""


def test_a_rule_that_deducts_or_caps_has_a_negative_column():
    results = [
        Result("works", "", "io", "visible", 100, 0, None, "passed"),
        Result("capped", "", "rule", "visible", 0, 0, 40, "failed"),
        Result("deducted", "", "rule", "visible", 0, 5, None, "failed"),
    ]
    mark = class_records.summarise([Grade("a", "A", results, results)], {}, "")
    assert (mark.score, mark.points) == (35, [100, -60, -5])


def test_the_file_for_canvas(tmp_path, assignment):
    files = {"one_11_901_double.py": RIGHT, "two_LATE_12_902_work.zip": "damaged"}
    write(tmp_path, {"class": zipped(files)})
    assert "2 submissions (Canvas download)" in grade_class(tmp_path, assignment).out
    lines = (tmp_path / "out/canvas.csv").read_text(encoding="utf-8-sig").splitlines()
    assert lines == ["Student,ID,Section,Doubling", "Points Possible,,,10", "one,11,,10"]


def test_a_group_shares_its_grade_and_canvas_gets_no_foreign_id(tmp_path, assignment):
    metadata = "submission_1:\n  :submitters:\n  - {':name': a, ':sid': 01}\n  - {':name': b}\n"
    write(
        tmp_path / "class", {"submission_metadata.yml": metadata, "submission_1/double.py": RIGHT}
    )
    assert grade_class(tmp_path, assignment).status == 0
    rows = table(tmp_path / "out/grades.csv")
    assert [(row["student"], row["score"], row["id"]) for row in rows] == [
        ("a", "10", "01"),
        ("b", "10", ""),
    ]
    # Without an id Canvas would go by the name, which a namesake may have.
    assert [row["Student"] for row in table(tmp_path / "out/canvas.csv")] == ["Points Possible"]


def test_the_files_choose_the_assignment_and_scores_equal_single_runs(tmp_path):
    wrong = edited("filter-python", ("range(5)", "range(4)"))
    files = {"a/filter.py": wrong, "b/filter.py": "", "c/essay.pdf": "", "d/wordle.py": ""}
    write(tmp_path / "class", files)
    ran = grade_class(tmp_path, None)
    assert "d: It looks like work for wordle. Add -a filter-python to grade it" in ran.said
    assert (scores(tmp_path / "out")["c"], scores(tmp_path / "out")["d"]) == ("0", "")
    alone = run_grader("class/a", cwd=tmp_path)
    assert 0 < float(scores(tmp_path / "out")["a"]) == alone.score < 100


def test_a_student_cannot_read_another_or_shadow_the_graders_modules(tmp_path, assignment):
    other = tmp_path / "class/right/double.py"
    files = {
        "right/double.py": RIGHT,
        "thief/double.py": f"exec(open({str(other)!r}).read())",
        "pickle.py": "open('shadowed', 'w')",
    }
    write(tmp_path / "class", files)
    grade_class(tmp_path / "class", assignment, source=".", out="../out")
    assert scores(tmp_path / "out") == {"pickle": "0", "right": "10", "thief": "0"}
    assert not (tmp_path / "class/shadowed").exists()


def test_a_link_is_not_followed(tmp_path, assignment):
    write(tmp_path / "class", {"right/double.py": RIGHT})
    (tmp_path / "class/copy").symlink_to("right")
    assert (
        "copy: copy is a link, and links are not followed." in grade_class(tmp_path, assignment).out
    )
    assert scores(tmp_path / "out") == {"copy": "", "right": "10"}


@pytest.mark.parametrize(
    ("files", "arguments", "words"),
    [
        ({}, [], "There is no file or folder named"),
        ({"class": "text"}, [], "is damaged, or is not a zip"),
        ({"class/a/x.py": ""}, [], "Cannot tell which assignment"),
        ({"class/a/wordle.py": "", "class/b/filter.py": ""}, [], "1 for filter-python, 1 for word"),
        ({"class/a/filter.py": ""}, ["--jobs", "0"], "--jobs must be 1 or more"),
        ({"class/a/filter.py": ""}, ["--out", "class"], "must not mix results with the submis"),
        ({"class/a/filter.py": ""}, ["--out", "class/a/out"], "is inside the submission a"),
        ({"class/a/filter.py": "", "out": "mine"}, [], "is a file. --out needs a folder"),
        ({"class/a/filter.py": "", "out/grades.csv": "mine"}, [], "already holds grades.csv"),
    ],
)
def test_a_refusal_changes_nothing(tmp_path, files, arguments, words):
    before = contents(write(tmp_path, files))
    ran = grade_class(tmp_path, None, *arguments)
    assert (ran.status, contents(tmp_path)) == (2, before)
    assert words in ran.said


@pytest.mark.parametrize("out", ["class/out", "class/results/week 1"])
def test_results_inside_the_source_are_no_student(tmp_path, assignment, out):
    write(tmp_path / "class", {"a/double.py": RIGHT})
    grade_class(tmp_path, assignment, out=out)
    first = contents(tmp_path)
    assert "1 student: 0 graded, 1 unchanged" in grade_class(tmp_path, assignment, out=out).out
    assert contents(tmp_path) == first


def test_a_second_run_grades_what_changed_and_says_whose_score_moved(tmp_path):
    assignment, out = doubling(tmp_path), tmp_path / "out"
    write(tmp_path / "class", {f"{name}/double.py": SQUARES for name in "abcde"})
    grade_class(tmp_path, assignment)
    write(tmp_path / "class", {"a/double.py": RIGHT, "f/double.py": RIGHT})
    os.utime(tmp_path / "class/b/double.py", (1, 1))
    shutil.rmtree(tmp_path / "class/c")
    (out / "students/d/report.html").write_text("damaged")
    (out / ".class/students/e.json").write_text("{")
    ran = grade_class(tmp_path, assignment)
    assert "Scores that moved: a: 4 -> 10 New: f: 10 No longer in the class: c 5 " in ran.said
    assert "4 graded, 1 unchanged" in ran.said
    grade_class(tmp_path, assignment, "--jobs", "1", out="fresh")
    assert contents(out) == contents(tmp_path / "fresh")

    cases = assignment / "assignment.yaml"
    cases.write_text(cases.read_text().replace("points: 6", "points: 7"))
    said = grade_class(tmp_path, assignment).said
    assert "Scores that moved: a: 10 -> 11 f: 10 -> 11 5 students: 5 graded" in said


def test_a_changed_grader_grades_again(tmp_path, assignment):
    shutil.copytree(ROOT / "grader", tmp_path / "copy/grader")
    script = shutil.copy(ROOT / "run_grader.py", tmp_path / "copy")
    write(tmp_path / "class", {"a/double.py": RIGHT})
    command = ["class", "class", "--out", "out", "-a", assignment]
    run_grader(*command, cwd=tmp_path, script=script)
    assert "0 graded, 1 unchanged" in run_grader(*command, cwd=tmp_path, script=script).out
    with open(tmp_path / "copy/grader/grading/engine.py", "a") as file:
        file.write("\n\ndef grade(*_, **__):\n    raise KeyError('ours')\n")
    ran = run_grader(*command, cwd=tmp_path, script=script)
    assert "Scores that moved: a: 10 -> no score" in ran.said
    assert "a: A fault in the grader, not in the submission: KeyError('ours')" in ran.said
    assert scores(tmp_path / "out") == {"a": ""}
    assert not (tmp_path / "out/students/a").exists()


@pytest.mark.parametrize("archive", ["hw.zip", "hw.rar"])
def test_a_stray_file_is_not_graded_in_place_of_an_unopened_archive(tmp_path, assignment, archive):
    files = {f"a/{archive}": "junk", "a/scratch.py": "", f"b/{archive}": "", "b/double.py": RIGHT}
    write(tmp_path / "class", files)
    assert f"Not graded: a: {archive} is" in grade_class(tmp_path, assignment).said
    assert scores(tmp_path / "out") == {"a": "", "b": "10"}


@pytest.mark.parametrize("first", ["all.zip", "early"])
def test_a_folder_of_classes_is_refused(tmp_path, assignment, first):
    section = {"a/double.py": RIGHT, "b/double.py": SQUARES}
    sections = {f"{s}/{name}": text for s in ("early", "late") for name, text in section.items()}
    write(tmp_path / "class", {first: zipped(section)} if first == "all.zip" else sections)
    ran = grade_class(tmp_path, assignment)
    assert ran.status == 2 and f"If {tmp_path}/class/{first} is a class or a section" in ran.said


def test_a_grade_that_met_the_deadline_is_tried_again(tmp_path):
    assignment = doubling(tmp_path)
    with open(assignment / "assignment.yaml", "a") as file:
        file.write("deadline_seconds: 4\nlimits: {cpu_seconds: 30, wall_seconds: 30}\n")
    waits = "import select; select.select([], [], [], 20)"
    write(tmp_path / "class", {"a/double.py": RIGHT, "b/double.py": waits})
    assert "2 graded, 0 unchanged" in grade_class(tmp_path, assignment).out
    assert "1 graded, 1 unchanged" in grade_class(tmp_path, assignment).out
    assert scores(tmp_path / "out") == {"a": "10", "b": "0"}


def test_the_instructors_own_files_and_edits_are_kept(tmp_path, assignment):
    write(tmp_path, {"class/a.py": RIGHT, "class/b.py": RIGHT, "out/plan.txt": "mine"})
    grade_class(tmp_path, assignment)
    write(tmp_path / "out", {"grades.csv": "edited", "students/b/comment.txt": "mine"})
    (tmp_path / "class/b.py").unlink()
    assert "kept as: out/grades.edited-1.csv" in grade_class(tmp_path, assignment).said
    now = contents(tmp_path / "out")
    assert now["plan.txt"] == now["students/b/comment.txt"] == b"mine"
    assert now["grades.edited-1.csv"] == b"edited"
    assert scores(tmp_path / "out") == {"a": "10"}


def test_results_stored_in_format_1_still_open(tmp_path, assignment):
    out = shutil.copytree(ROOT / "tests/fixtures/class-format-1", tmp_path / "out")
    write(tmp_path / "class", {"a/double.py": RIGHT})
    said = grade_class(tmp_path, assignment).said
    assert "Scores that moved: a: 4 -> 10 No longer in the class: b 1 student: 1 graded" in said

    write(out, {".class/class.json": '{"format": 2}'})
    before = contents(out)
    assert "have format 2, and this grader reads 1" in grade_class(tmp_path, assignment).said
    assert contents(out) == before


def test_a_terminal_gets_a_warning_first_and_then_a_progress_bar(tmp_path, assignment):
    write(tmp_path / "class", {"a.py": RIGHT, "b.py": RIGHT})
    arguments = [ROOT / "run_grader.py", "class", "class", "--out", "out", "-a", assignment]
    environment = {**os.environ, "TERM": "xterm", "GRADER_WITHOUT": "namespaces,seccomp"}
    with pexpect.spawn(
        sys.executable, [*map(str, arguments)], cwd=tmp_path, env=environment, timeout=300
    ) as child:
        child.expect_exact("Warning: Student code can use the network.")
        child.expect(r"Grading .*2/2.*\d:\d\d:\d\d.* left")
        child.expect_exact("2 students: 2 graded")
        child.expect(pexpect.EOF)
