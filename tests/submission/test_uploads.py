"""Uploads as students really make them, and archives that should be refused."""

import contextlib
import io
import os
import zipfile

import pytest
from helpers import REFERENCES, run_grader, write
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.model.assignment import Wanted
from grader.model.errors import UploadError
from grader.reports.view import summary
from grader.submission.archive import Archive
from grader.submission.choose import choose
from grader.submission.upload import Upload

TEXT = 'print("♥")\nprint(2)\n'
WORDLE = Wanted("wordle.py", ["*.py"], {}, "python")
CPP = Wanted("*.cpp", ["*.h"], {}, "cpp")


def zipped(files, method=zipfile.ZIP_DEFLATED):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return buffer.getvalue()


def chosen(tmp_path, files, wanted=WORDLE):
    with Upload(write(tmp_path, files)) as upload:
        return choose(upload, wanted)


@pytest.mark.parametrize(
    "name",
    "wordle-1.py|wordle (1).py|Wordle.py|wordle.py.txt|WORDLE.PY|wordle - Copy.py|wordle.py.py"
    "|project 2/code/wordle.py|wordle_latest.py|project2.py".split("|"),
)
def test_a_renamed_or_nested_file_is_graded_with_a_note(name, tmp_path):
    source, notes = chosen(tmp_path, {name: TEXT, "test_wordle.py": "pass", "notes.txt": ""})
    assert (source.main, source.files) == ("wordle.py", {"wordle.py": TEXT})
    assert notes[0].startswith(f"We graded {name}")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_any_encoding_and_line_end(encoding, newline, tmp_path):
    saved = TEXT.replace("\n", newline).encode(encoding)
    assert chosen(tmp_path, {"wordle.py": saved}).source.text == TEXT


def test_a_windows_code_page(tmp_path):
    assert chosen(tmp_path, {"a.cpp": "// José’s".encode("cp1252")}, CPP).source.text == "// José’s"  # noqa: RUF001


@pytest.mark.parametrize("wrap", [dict, lambda files: {"work.zip": zipped(files)}])
def test_leftovers_are_ignored(wrap, tmp_path):
    leftovers = "__MACOSX/p/._main.cpp p/cmake-build-debug/CMakeFiles/id.cpp p/.git/a.cpp "
    leftovers += "p/.venv/lib/b.cpp p/main.cpp~ p/.#main.cpp p/main.cpp.bak "
    leftovers += "p/tempCodeRunnerFile.cpp p/test.cpp p/FilterTests.cpp"
    files = {"p/main.cpp": "int main() {}", **dict.fromkeys(leftovers.split(), "int main() { }")}
    source = chosen(tmp_path, wrap(files), CPP).source
    assert (source.files, source.data) == ({"main.cpp": "int main() {}"}, {})


def test_a_zip_in_a_zip_with_windows_paths(tmp_path):
    files = {"outer.zip": zipped({"inner.zip": zipped({"work\\wordle.py": TEXT})})}
    assert chosen(tmp_path, files).source.text == TEXT


@pytest.mark.parametrize(
    ("names", "wanted"),
    [
        (["a/wordle.py", "b/wordle.py"], WORDLE),
        (["wordle (1).py", "wordle-2.py"], WORDLE),
        (["filter.cpp", "main.cpp"], CPP),
    ],
)
def test_two_candidates_are_both_named(names, wanted, tmp_path):
    finding = chosen(tmp_path, {name: f"# {name}" for name in names}, wanted).source
    assert "we do not guess" in summary(finding)
    assert finding.facts["uploaded"] == names


def test_identical_copies_are_one_candidate(tmp_path):
    assert chosen(tmp_path, {"a/wordle.py": TEXT, "b/wordle.py": TEXT}).source.text == TEXT


def test_the_name_that_was_asked_for_outranks_a_backup(tmp_path):
    source, notes = chosen(tmp_path, {"wordle.py": TEXT, "old/wordle.py": "old"})
    assert (source.text, notes) == (TEXT, ["We graded wordle.py, and not old/wordle.py."])


def test_only_helpers_that_are_used_come_along(tmp_path):
    files = {"wordle.py": "import art, random", "art.py": "", "random.py": "", "spare.py": ""}
    assert set(chosen(tmp_path, files).source.files) == {"wordle.py", "art.py"}


@pytest.mark.parametrize(
    ("included", "uploaded", "found"),
    [
        ("lab.h", ["lab-1.h"], "lab-1.h"),
        ("lab.h", ["lab (2).h"], "lab (2).h"),
        ("lab.h", ["lab.h", "lab-1.h"], "lab.h"),
        ("lab-2.h", ["lab-2.h"], "lab-2.h"),
        ("lab.h", ["lab-1.h", "lab-2.h"], None),
    ],
)
def test_a_helper_may_have_been_given_a_number(tmp_path, included, uploaded, found):
    files = {"main.cpp": f'#include "{included}"', **{name: name for name in uploaded}}
    assert chosen(tmp_path, files, CPP).source.files.get(included) == found


def test_a_lone_file_that_only_looks_like_a_test(tmp_path):
    assert chosen(tmp_path, {"Testa Maria.py": TEXT}).source.text == TEXT


@pytest.mark.parametrize("wrap", [dict, lambda files: {"work.zip": zipped(files)}])
def test_a_virtual_environment_of_any_name_is_ignored(wrap, tmp_path):
    files = {"p/main.py": TEXT, "p/env/pyvenv.cfg": "", "p/env/Scripts/activate_this.py": ""}
    assert chosen(tmp_path, wrap(files)).source.text == TEXT


def nested(depth):
    return zipped({"a.zip": nested(depth - 1)} if depth else {"wordle.py": TEXT})


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: {"a.zip": zipped({"../wordle.py": TEXT})}, "a path that leads out of it"),
        (lambda: {"a.zip": zipped({"/etc/wordle.py": TEXT})}, "a path that leads out of it"),
        (lambda: {"a.zip": zipped({"..\\wordle.py": TEXT})}, "a path that leads out of it"),
        (lambda: {"a.zip": zipped({"wordle.py": "#" * 20_000_000})}, "limit of 256 KB"),
        (lambda: {"a.zip": zipped({"wordle.py": TEXT}, zipfile.ZIP_BZIP2)}, "unusual compression"),
        (lambda: {"a.zip": zipped({"wordle.py": TEXT})[:-30]}, "a.zip is damaged"),
        (lambda: {"a.zip": zipped(dict.fromkeys(map(str, range(10_001)), ""))}, "10,000 files"),
        (
            lambda: {"a.zip": zipped({f"{n}{'x' * 60_000}": "" for n in range(150)})},
            "too many files",
        ),
        (lambda: {"a.zip": nested(3)}, "nested over 3 deep"),
        (lambda: {"d/" * 22 + "wordle.py": TEXT}, "nested more than 20 deep"),
        (lambda: {"wordle.py": "#" * 300_000}, "limit of 256 KB"),
    ],
)
def test_past_a_limit_the_refusal_is_clear(make, words, tmp_path):
    assert words in summary(chosen(tmp_path, make()).source)


def test_a_pipe_is_not_opened(tmp_path):
    os.mkfifo(tmp_path / "wordle.py")
    assert "We could not find wordle.py" in summary(chosen(tmp_path, {}).source)


@settings(max_examples=600)
@given(st.lists(st.tuples(st.integers(0, 400), st.binary(min_size=1, max_size=4)), max_size=4))
def test_no_damage_to_a_zip_gives_a_traceback(damage):
    data = bytearray(zipped({"a/wordle.py": TEXT * 3, "é.txt": "x"}))
    for position, noise in damage:
        start = position % len(data)
        data[start : start + len(noise)] = noise
    with contextlib.suppress(UploadError):
        archive = Archive(io.BytesIO(data), "a.zip")
        for member in archive.files:
            assert len(archive.read(member, 20)) <= 20


def test_a_messy_zip_gets_full_marks_and_is_left_as_it_was(tmp_path):
    text = REFERENCES["wordle"].read_text(encoding="utf-8").replace("\n", "\r\n")
    files = {
        "P2/Wordle (1).py": text.encode("utf-16"),
        "P2/common5.txt": "zzzzz",
        "__MACOSX/._x": "",
    }
    upload = write(tmp_path / "up", {"P2.zip": zipped(files)})
    before = {path: path.read_bytes() for path in upload.iterdir()}
    ran = run_grader(upload / "P2.zip", cwd=tmp_path)
    assert (ran.status, ran.score) == (0, 100)
    assert "We graded P2.zip/P2/Wordle (1).py as wordle.py." in ran.said
    assert {path: path.read_bytes() for path in upload.iterdir()} == before
