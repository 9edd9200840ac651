"""Recognising a class download, and who handed in what."""

import contextlib
import random
import zipfile

import pytest
from classes import zipped
from helpers import write

from grader.classroom import layouts, store
from grader.classroom.download import Gathered, open_download
from grader.model.errors import GraderError, UploadError
from grader.reports.class_records import Student

METADATA = """\
---
submission_10:
  :submitters:
  - :name: Student One
    :sid: 00123
    :email: one@example.edu
  - :name: !binary |-
      Wm/DqyBUd28=
    :sid:
    :email: two@example.edu
  :created_at: &1 2025-03-01 10:00:00.500000000 Z
  :results: !ruby/hash:ActiveSupport::HashWithIndifferentAccess
    output: |
      ...
      submission_99:
  :history:
  - :created_at: *1
...
submission_11:
  :submitters:
  - :name: 'No'
    :sid: '7'
    :email: three@example.edu
  :created_at: 2025-03-01 09:00:00.000000000 -08:00
...
submission_12:
  :submitters:
  - :name: 'No'
    :sid: '7'
    :email: Three@example.edu
  :created_at: 2025-03-01 12:00:00.000000000 Z
submission_13:
  :submitters:
  - {":name": Student Four, ":sid": ~, ":email": four@example.edu}
  :created_at: *1
"""


@pytest.fixture(params=["folder", "zip"])
def read(request, tmp_path):
    """Gives the roster of these files, and each student's upload as text."""

    def read(files):
        files = {n: c if isinstance(c, bytes) else c.encode() for n, c in files.items()}
        if request.param == "zip":
            write(tmp_path, {"class": zipped(files)})
        else:
            write(tmp_path / "class", files)
        with contextlib.closing(open_download(tmp_path / "class")) as download:
            roster = layouts.recognise(download, ["game.py"], tmp_path / "out")
            uploads = {}
            for entry in roster.entries:
                with Gathered(download, entry.parts) as upload:
                    for student in entry.students:
                        uploads[student.name] = {name: upload.text(name) for name in upload.files}
        return roster, uploads

    return read


def students(roster):
    return {student.name: student for entry in roster.entries for student in entry.students}


@pytest.mark.parametrize("wrapper", ["", "week 3/", "course/week 3/"])
def test_folders_zips_and_loose_files_are_submissions(read, wrapper):
    files = {
        "a/game.py": "a",
        "a/env/pyvenv.cfg": "",
        "a/env/game.py": "not theirs",
        "b.zip": zipped({"work/game.py": "b"}),
        "c.py": "c",
        "a.py": "another a",
        "notes.txt": "",
        ".DS_Store": "",
    }
    roster, uploads = read({wrapper + name: content for name, content in files.items()})
    assert uploads == {
        "a": {"game.py": "a"},
        "a.py": {"a.py": "another a"},
        "b": {"b.zip/work/game.py": "b"},
        "c": {"c.py": "c"},
    }
    assert roster.skipped == [
        (f"{wrapper}.DS_Store", "It is hidden, or was left by a tool."),
        (f"{wrapper}notes.txt", "It is not a folder, a zip or a program."),
    ]


@pytest.mark.parametrize(
    "names", [["game.py", "helper.py"], ["src/game.py"], ["mine.py"], ["game.py", "v_1_2_old.py"]]
)
def test_a_class_of_one_is_not_taken_for_a_wrapper(read, names):
    _, uploads = read({f"only/{name}": "x" for name in names})
    assert uploads == {"only": dict.fromkeys(names, "x")}


def test_gradescope_groups_resubmissions_and_strays(read):
    files = {f"submission_{n}/game.py": str(n) for n in (10, 11, 12, 14)}
    files |= {"submission_metadata.yml": METADATA, "stray.txt": ""}
    roster, uploads = read({f"assignment_5_export/{name}": text for name, text in files.items()})
    assert roster.layout == "Gradescope export"
    assert uploads == {
        "Student One": {"game.py": "10"},
        "Zoë Two": {"game.py": "10"},
        "No": {"game.py": "11"},
        "Student Four": {},
        "submission_14": {"game.py": "14"},
    }
    found = students(roster)
    assert [found[name].id for name in ("Student One", "Zoë Two", "Student Four")] == [
        "00123",
        "",
        "",
    ]
    assert found["Student Four"].submitted == "2025-03-01 10:00:00.500000000 Z"
    assert found["submission_14"].note == "submission_metadata.yml does not say whose this is."
    assert [e.fault for e in roster.entries if e.fault] == [
        "The download has no folder submission_13."
    ]
    assert [reason for _, reason in roster.skipped] == [
        "It is in no submission's folder.",
        "It was replaced by the later submission_11.",
    ]


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_gradescope_metadata_saved_on_windows(read, encoding):
    saved = METADATA.replace("\n", "\r\n").encode(encoding)
    _, uploads = read({"submission_metadata.yml": saved, "submission_10/game.py": "10"})
    assert uploads["Zoë Two"] == {"game.py": "10"}


@pytest.mark.parametrize(
    ("metadata", "words"),
    [
        ("a:\n  :submitters: [\n", "line 3"),
        ("", "it is empty"),
        ("- a\n", "it is not a mapping"),
        ("a: 5\n", "a has no list of :submitters"),
        ("a: " + "[" * 2000, "nest"),
        ("a: \0", "characters that YAML does not allow"),
        ("a: {submitters: [{name: x}]}\na: {submitters: [{name: y}]}", "describes a twice"),
    ],
    ids=range(7),
)
def test_damaged_gradescope_metadata_is_refused(read, metadata, words):
    with pytest.raises(GraderError, match=f"Cannot read submission_metadata.yml: .*{words}"):
        read({"submission_metadata.yml": metadata, "a/game.py": ""})


def test_canvas_names(read):
    roster, uploads = read(
        {
            "one_10001_700001_game.py": "old",
            "one_10001_700009_game-1.py": "new",
            "one_10001_700010_helper-2.py": "helper",
            "twö_b_2_LATE_10002_700002_game.py": "2",
            "three_3_10003_700003_1_2_game.py": "3",
            "four_10004_700004_99999_8888888_game.py": "4",
            "LATE_anon_x7Qz2_700005_game.py": "5",
            "six_10006_text.html": "6",
            "rubric.pdf": "",
        }
    )
    assert roster.layout == "Canvas download"
    assert {name: (s.id, s.late) for name, s in students(roster).items()} == {
        "one": ("10001", False),
        "twö_b_2": ("10002", True),
        "three_3": ("10003", False),
        "four": ("10004", False),
        "anon_x7Qz2": ("", True),
        "six": ("10006", False),
    }
    assert uploads["one"] == {"game.py": "new", "helper-2.py": "helper"}
    assert uploads["three_3"] == {"1_2_game.py": "3"}
    assert roster.skipped == [
        ("one_10001_700001_game.py", "It was replaced by one_10001_700009_game-1.py."),
        ("rubric.pdf", "Its name is not one that Canvas gives."),
    ]


def test_a_number_in_a_canvas_name_marks_a_copy_only_beside_the_first(read):
    names = ["part-2.py", "part-1.py", "art.py", "art-1.py"]
    _, uploads = read({f"one_10001_70000{n}_{name}": name for n, name in enumerate(names)})
    kept = {"part-1.py": "part-1.py", "part-2.py": "part-2.py", "art.py": "art-1.py"}
    assert uploads == {"one": kept}


def test_generated_canvas_names_give_the_right_ids(read):
    chance = random.Random(1)
    words = ["a", "é", "李", "7", "42", "2024", "x9"]
    expected, files = {}, {}
    for number in range(200):
        name = "_".join([f"s{number}", *chance.choices(words, k=chance.randrange(3))])
        file = "_".join([*chance.choices(words, k=chance.randrange(3)), "game.py"])
        user, late = str(chance.randrange(10**4, 10**6)), chance.random() < 0.3
        files[f"{name}{'_LATE' * late}_{user}_{10**7 + number}_{file}"] = ""
        expected[name] = (user, late)
    roster, _ = read(files)
    assert {name: (s.id, s.late) for name, s in students(roster).items()} == expected


@pytest.mark.parametrize(
    "names", [["hw_1_2_a.py", "hw_1_2_b.py"], ["a.py", "b.py", "c_2025_03_final.py"]]
)
def test_numbers_in_file_names_do_not_make_a_canvas_download(read, names):
    _, uploads = read(dict.fromkeys(names, ""))
    assert sorted(uploads) == [name.removesuffix(".py") for name in names]


def test_moodle_folders_and_flat_files(read):
    roster, uploads = read(
        {
            "Student One_501_assignsubmission_file_/game.py": "1",
            "Student One_501_assignsubmission_onlinetext_/onlinetext.html": "hello",
            "学生 二_502_assignsubmission_file/game.py": "2",
            "Team 1-Student_3_503_assignsubmission_file_my_game.py": "3",
        }
    )
    assert roster.layout == "Moodle download"
    assert [student.id for student in students(roster).values()] == ["501", "503", "502"]
    assert uploads == {
        "Student One": {"game.py": "1", "onlinetext/onlinetext.html": "hello"},
        "学生 二": {"game.py": "2"},
        "Team 1-Student_3": {"my_game.py": "3"},
    }


def test_a_download_without_submissions_is_refused(read):
    with pytest.raises(GraderError, match="There are no submissions in"):
        read({"notes.txt": ""})


def test_one_bad_entry_costs_no_other_student(tmp_path):
    link = zipfile.ZipInfo("link/game.py")
    link.external_attr = 0o120777 << 16
    files = [
        ("good/game.py", "good"),
        ("escape/../good/game.py", "forged"),
        ("/absolute.py", ""),
        ("twice/game.py", "1"),
        ("twice/game.py", "2"),
        (link, "../good/game.py"),
        ("deep/" + "d/" * 3000 + "game.py", ""),
        *((f"many/{n}.txt", "") for n in range(10_001)),
    ]
    write(tmp_path, {"class.zip": zipped(files)})
    with contextlib.closing(open_download(tmp_path / "class.zip")) as download:
        roster = layouts.recognise(download, ["game.py"], tmp_path / "out")
        uploads = {e.students[0].name: Gathered(download, e.parts) for e in roster.entries}
        assert uploads["good"].text("game.py") == "good"
        with pytest.raises(UploadError, match="two different files named twice/game"):
            uploads["twice"].text("game.py")
    assert (uploads["escape"].files, uploads["link"].files) == ({}, {})
    assert "nested more than" in uploads["deep"].faults[0]
    assert "more than 10,000 files" in uploads["many"].faults[0]
    assert [path for path, _ in roster.skipped] == ["/absolute.py", "escape/../good/game.py"]


def test_names_in_a_zip_that_does_not_declare_utf8(tmp_path):
    data = zipped({"ZoXX/game.py": "", "b/game.py": ""}).replace(b"ZoXX", "Zoë".encode())
    write(tmp_path, {"class.zip": data})
    with contextlib.closing(open_download(tmp_path / "class.zip")) as download:
        assert sorted(download.children("")) == ["Zoë", "b"]


def test_result_folders_are_distinct_and_portable():
    names = ["ann", "Ann", "ANN", "a nn", "a/nn", "..", "con", "李", "x" * 300, "İ" * 300, "\udcff"]
    folders = [store.folder_name(Student(name, name)) for name in names]
    assert folders[0] == "ann"
    assert len({folder.casefold() for folder in folders}) == len(names)
    for folder in folders:
        assert len(folder.encode()) < 200 and folder != "con" and not set(folder) & set("./\\ :")
