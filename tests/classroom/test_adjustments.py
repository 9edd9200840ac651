"""adjustments.csv reads the same however it was saved, or is refused with its line."""

import csv
import io

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.classroom.adjustments import Form
from grader.classroom.directory import Directory
from grader.model.assignment import ManualCase
from grader.model.errors import GraderError
from grader.policy.mark import Adjustment
from grader.reports.class_records import Student

STUDENTS = {
    "zoe": Student("Zoë One", "1", "007"),
    "twin-a": Student("Twin", "2", "20"),
    "twin-b": Student("Twin", "3", "30"),
    "no-id-a": Student("No Id", "4"),
    "no-id-b": Student("no id", "5"),
    "sum": Student("=1+1", "6", "123456789012345"),
}
HEADER = "student,id,extension_days,Essay,override,comment\n"


def form(folder, text=None, students=STUDENTS):
    if text is not None:
        (folder / "adjustments.csv").write_bytes(text if isinstance(text, bytes) else text.encode())
    return Form(folder, Directory(students), [ManualCase("Essay", 10)], 2000)


@given(
    st.sampled_from(",;\t"),
    st.sampled_from(".,"),
    st.sampled_from(["utf-8", "utf-8-sig", "utf-16", "cp1252"]),
    st.sampled_from(["\n", "\r\n", "\r"]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
    st.sampled_from(["", "sep=;\n", "Week 3, final\n\n"]),
    st.permutations(range(6)),
    st.text('aé ,;\t"', max_size=8),
)
def test_it_reads_the_same_however_it_was_saved(
    tmp_path, separator, point, encoding, ending, quoting, above, order, comment
):
    rows = [
        ["Student", "ID", "Extension days", " essay", "override", "comment"],
        ["Zoë One", "7", f"1{point}5", f"7{point}25", "", comment],
        [""] * 6,
        ["Twin", f"30{point}0", "", "0", f"9{point}95E+01", ""],
        ["'=1+1", f"1{point}23457E+14", "", "10", "", ""],
    ]
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, lineterminator=ending, quoting=quoting)
    writer.writerows([row[n] for n in order] for row in rows)
    assert form(tmp_path, (above + text.getvalue()).encode(encoding)).read().given == {
        "zoe": Adjustment(1.5, {"Essay": 7.25}, None, comment.strip()),
        "twin-b": Adjustment(0, {"Essay": 0}, 99.5),
        "sum": Adjustment(0, {"Essay": 10}),
    }


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (
            HEADER + "Zoe Onne,,1,,,",
            ":2: Nobody in the download is named Zoe Onne. Did you mean Zoë",
        ),
        (HEADER + "Zoë One,8,1,,,", ":2: Nobody in the download has the id 8."),
        (HEADER + "Zoë One,20,1,,,", ":2: The id 20 is that of Twin, and not of Zoë One."),
        (HEADER + "Twin,,1,,,", ":2: 2 students fit Twin. Give the id: 20 or 30."),
        (HEADER + ",,1,,,", ":2: This row names no student."),
        (HEADER + ',7,,,,"two\nlines"\n\n,20,,11,,', ":5: Essay must be from 0 to 10, and is 11."),
        (HEADER + ",7,-1,,,", ":2: extension_days must be from 0 to 366, and is -1."),
        (HEADER + ",7,,,2001,", ":2: override must be from 0 to 2000"),
        (HEADER + ",7,,nan,,", ':2: Essay must be a number, not "nan".'),
        (HEADER + ",7,,80%,,", ':2: Essay must be a number, not "80%".'),
        (HEADER + ',7,,,"1,250",', ":2: override is 1,250, which can be read in two ways."),
        (HEADER + ",7,,7,5,,", ":2: This row has more cells than the header's 6."),
        (HEADER + ",7,,1,,\nZoë One,,2,,,", ":3: This student already has line 2."),
        (HEADER + ',7,,1,,"open\n,20,,2,,\n', ":2: A double quote here is not closed."),
        (
            "id,extention_days\n7,1",
            ":1: Unknown column extention_days. Did you mean extension_days",
        ),
        ("id,Essay,essay\n7,1,2", ":1: Two columns are headed Essay."),
        ("id,Essay,\n7,1,2", ":2: Cell 3 is in a column with no heading."),
        ("Zoë One,7,1,,,", ":1: We found no header. It should be: student,id,extension_days,Essay"),
        ("", ":1: We found no header."),
        ("PK\x03\x04", " is a workbook."),
    ],
)
def test_a_fault_is_an_error_with_its_line(tmp_path, text, words):
    with pytest.raises(GraderError) as refusal:
        form(tmp_path, text).read()
    assert f"adjustments.csv{words}" in str(refusal.value)


def test_blank_rows_and_the_instructors_own_columns_do_no_harm(tmp_path):
    read = form(tmp_path, "student,override,# my notes\nLeft the class,,\nZoë One,3,call\n").read()
    assert read == ({"zoe": Adjustment(override=3)}, ["Essay"])


def test_each_row_of_the_blank_form_finds_its_own_student(tmp_path):
    form(tmp_path).offer()
    header, *rows = (tmp_path / "adjustments.csv").read_text(encoding="utf-8-sig").splitlines()
    filled = [f"{row[:-2]}{points},," for points, row in enumerate(rows)]
    read = form(tmp_path, "\n".join([header, *filled])).read().given
    assert [read[folder].points["Essay"] for folder in STUDENTS] == list(range(len(STUDENTS)))


def test_only_a_form_that_nobody_has_touched_follows_the_class(tmp_path):
    file, fewer = tmp_path / "adjustments.csv", {"zoe": STUDENTS["zoe"]}
    form(tmp_path, students=fewer).offer()
    blank = file.read_bytes()
    form(tmp_path).offer()
    assert b"Twin,30" in file.read_bytes()
    for touched in (blank.replace(b"007,,", b"007,1,"), blank.replace(b"\r", b""), b"nonsense"):
        form(tmp_path, touched).offer()
        assert file.read_bytes() == touched
