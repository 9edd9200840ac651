"""A submission is a tree: its own modules, sources and data, and nothing that sways the judge."""

import pytest
from helpers import edited, run_grader, write
from in_process import words

from grader.model.assignment import Wanted
from grader.model.source import overlay
from grader.submission.choose import choose
from grader.submission.upload import Upload

PYTHON = Wanted("p.py", None, {}, "python")


def chosen(tmp_path, files, wanted=PYTHON):
    with Upload(write(tmp_path, files)) as upload:
        return choose(upload, wanted)


def test_every_helper_comes_along_and_the_limit_is_named(tmp_path):
    def chain(length):
        return {"p.py": "import h0", **{f"h{n}.py": f"import h{n + 1}" for n in range(length)}}

    assert len(chosen(tmp_path / "some", chain(150)).source.files) == 151
    assert "the limit of 200" in words(chosen(tmp_path / "many", chain(200)).source)


@pytest.mark.parametrize(
    "line",
    [
        "from game.parts import clue",
        "from game.parts import (\n    other,\n    clue,\n)",
        "if True: import game.parts.clue as c",
        "import os, \\\n    game.parts.clue",
        "__import__('game.parts.' + 'clue')",
    ],
)
def test_a_package_is_found_however_it_is_imported(tmp_path, line):
    package = ["game/__init__.py", "game/parts/__init__.py", "game/parts/clue.py"]
    source = chosen(tmp_path, {"p.py": line, **dict.fromkeys(package, "")}).source
    assert set(source.files) == {"p.py", *package}


def test_data_past_the_limit_is_named_and_the_rest_is_graded(tmp_path):
    files = {"p.py": "open('big.txt')", "big.txt": b"x" * (17 << 20), "art/a.txt": b"\xff\r\n"}
    source, notes = chosen(tmp_path, {**files, "scan.pdf": b"x" * (1 << 20)})
    assert source.data == {"art/a.txt": "\udcff\r\n"}
    assert notes[0].startswith("We did not put big.txt beside") and "16 MB" in notes[0]


def test_a_helper_that_the_assignment_does_not_take_is_named(tmp_path):
    alone = PYTHON._replace(helpers=())
    source, notes = chosen(tmp_path, {"p.py": "import util", "util.py": ""}, alone)
    assert (list(source.files), source.data) == (["p.py"], {})
    assert notes == ["This assignment does not take util.py, so we left it out."]


def test_an_assignment_that_lies_inside_the_upload_is_not_the_students_data(tmp_path):
    head = "format: 1\nlanguage: python\nsubmission: {file: p.py}\n"
    case = "cases: [{name: a, points: 1, io: {stdout: \"['mine.txt']\"}}]"
    program = "import glob\nprint(glob.glob('**/*.[ty]*', recursive=True))"
    write(tmp_path, {"course/assignment.yaml": head + case, "p.py": program, "mine.txt": ""})
    assert run_grader(".", "-a", "course", cwd=tmp_path).score == 1


def test_the_assignments_files_win_every_clash():
    theirs = dict.fromkeys(["WORDS.txt", "list/inner", "data", "own/a"], b"theirs")
    ours = dict.fromkeys(["words.txt", "list", "data/one"], b"ours")
    assert overlay(theirs, ours) == {"own/a": b"theirs", **ours}


@pytest.mark.slow
def test_nothing_that_is_shipped_changes_how_a_wordle_is_judged(tmp_path):
    shipped = {
        "wordle.py": edited("wordle", ("import random", "import random\nimport helper")),
        "helper.py": "NAME: int = 'text'",
        "helper.pyi": "NAME: int",
        "mypy.ini": "[mypy]\nignore_errors = True",
        "sitecustomize.py": "raise SystemExit",
        "random.py": "raise SystemExit",
        "common5.txt/inner": "zzzzz",
        "scrabble5.txt": "zzzzz",
        "draft.py": "def gameWon(clue): (",
    }
    ran = run_grader(write(tmp_path / "work", shipped), cwd=tmp_path)
    assert ran.failed == ["mypy finds no error"] and "helper.py, line 1" in ran.said


@pytest.mark.slow
def test_a_stray_draft_and_a_header_named_like_the_librarys_cost_nothing(tmp_path):
    files = {"lab.cpp": edited("filter"), "draft.cpp": "int f( {", "string": "#error not this"}
    assert run_grader(write(tmp_path / "work", files), cwd=tmp_path).score == 100


@pytest.mark.slow
def test_a_called_function_sees_the_globals_of_every_file(tmp_path):
    lab = edited(
        "filter",
        ("void run_checks();", "void run_checks();\nextern const string MARKS;"),
        ("mark == '.'", "mark == MARKS.at(0)"),
    )
    marks = '#include <string>\nextern const std::string MARKS = ".?-";'
    files = {"a.cpp": lab, "z.cpp": marks}
    assert run_grader(write(tmp_path / "work", files), cwd=tmp_path).score == 100
