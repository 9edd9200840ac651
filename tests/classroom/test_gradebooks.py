"""Each platform's own export is filled in by id, and nothing else in it changes."""

import zipfile

import pytest
from classes import ADDS_TWO, RIGHT, SQUARES, doubling, grade_class, page_text, table
from helpers import write

pytestmark = pytest.mark.slow

CANVAS = (
    "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (40),Doubling (41),Current Score\r\n"
    ",,,,,,Manual Posting,\r\n"
    "    Points Possible,,,,,20.00,10.00,(read only)\r\n"
    '"Twin, A",11,001,a,"A\nand B",18.00,{},90.00\r\n'
    '"Twin, A",12,002,b,A,=1+1,{},\r\n'
    '"Damaged, C",13,003,c,A,,7.00,\r\n'
    '"Excused, D",14,004,d,A,,EX,\r\n'
)
MOODLE = (
    '\ufeffIdentifier,"Full name","Email address",Status,Grade,"Maximum Grade",'
    '"Last modified (grade)","Feedback comments"\n'
    '"Participant 7","Zoë O\'One",a@x.edu,Submitted,{},10.00,-,"Keep ""this""\r\ncomment"\n'
    '"Participant 8","Student Two",b@x.edu,Submitted,{},10.00,-,\n'
)
GERMAN_GROUPS = (
    "ID;Vollständiger Name;Status;Gruppe;Bewertung;Bestwertung;Zuletzt geändert (Bewertung)\n"
    "Teilnehmer/in7;Person Eins;Abgegeben;Die Zwei;{};25,00;-\n"
    "Teilnehmer/in8;Person Zwei;Abgegeben;Die_Eins;{};25,00;-\n"
    "Teilnehmer/in9;Person Drei;Abgegeben;Die_Eins;{};25,00;-\n"
)
BLACKBOARD = (
    '"Last Name"\t"First Name"\t"Username"\t"Student ID"\t"Doubling [Total Pts: 10 Score] |99"\r\n'
    '"One"\t"Zoë"\t"z_one"\t"001"\t"{}"\r\n'
    '"Two"\t"Student"\t"one"\t"002"\t"{}"\r\n'
)
BRIGHTSPACE = (
    "OrgDefinedId,Username,Last Name,First Name,"
    "Doubling Points Grade <Numeric MaxPoints:10 Weight:5>,End-of-Line Indicator\r\n"
    "#501,#a,One,Student,{},#\r\n"
    "#002,#b,Two,Student,{},#\r\n"
    "#003,#c,Three,Student,{},#\r\n"
)


@pytest.fixture(scope="module")
def assignment(tmp_path_factory):
    return doubling(tmp_path_factory.mktemp("assignment"))


@pytest.fixture
def fill(tmp_path, assignment):
    def fill(uploads, export, *more, name="export.csv"):
        write(tmp_path / "class", uploads)
        write(tmp_path, {name: export if isinstance(export, bytes) else export.encode()})
        ran = grade_class(tmp_path, assignment, "--gradebook", name, *more)
        return ran, b"".join(p.read_bytes() for p in tmp_path.glob("out/gradebook-filled.*"))

    return fill


def feedback(tmp_path, name):
    with zipfile.ZipFile(tmp_path / "out/handback" / name) as archive:
        return {each: page_text(archive.read(each)) for each in archive.namelist()}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp1252"])
def test_canvas(fill, tmp_path, encoding):
    uploads = {
        "twina_11_901_double.py": SQUARES,
        "twin_2_LATE_12_902_double.py": RIGHT,
        "damaged_13_903_work.zip": "damaged",
        "excused_14_904_double.py": RIGHT,
        "twina_15_905_double.py": RIGHT,
        "typed_16_text.html": "",
    }
    export = CANVAS.replace("Twin", "Twïn")
    ran, filled = fill(uploads, export.format("", "9.00").encode(encoding))
    assert filled == export.format(4, 10).encode(encoding)
    assert ran.status == 1
    for words in (
        "twina: The gradebook has no row for 15.",
        "Excused in the gradebook, and left so: Excused, D",
        "Grades that the import will replace: Twïn, A: 9.00 -> 10",
        "The zip of feedback cannot reach typed (16).",
        "Import out/gradebook-filled.csv, your gradebook with 2 scores filled in.",
    ):
        assert words in ran.said
    pages = feedback(tmp_path, "canvas.zip")
    assert [name.removesuffix("_report.html") for name in pages] == [
        "excused_14_904",
        "twin_12_902",
        "twina_11_901",
        "twina_15_905",
    ]
    assert "4/10" in pages["twina_11_901_report.html"]


def test_moodle(fill, tmp_path):
    uploads = {
        "Zoë OOne_7_assignsubmission_file/double.py": RIGHT,
        "Somebody Else_8_assignsubmission_file/double.py": RIGHT,
    }
    ran, filled = fill(uploads, MOODLE.format("", ""))
    assert filled.decode() == MOODLE.format(10, "")
    assert "Somebody Else: In the worksheet, 8 is Student Two." in ran.said
    assert list(feedback(tmp_path, "moodle.zip")) == [
        "Zoë O One_7_assignsubmission_file/report.html"
    ]


def test_moodle_with_hidden_identities(fill):
    sheet = (
        "Identifier,Status,Grade,Maximum grade,Last modified (grade)\nParticipant 7,-,{},10.00,-\n"
    )
    ran, filled = fill({"Participant_7_assignsubmission_file/double.py": RIGHT}, sheet.format(""))
    assert (ran.status, filled.decode()) == (0, sheet.format(10))


def test_a_groups_id_is_never_a_participants(fill, tmp_path):
    uploads = {
        "Die Eins_7_assignsubmission_file/double.py": RIGHT,
        "Die Zwei_8_assignsubmission_file/double.py": ADDS_TWO,
    }
    write(tmp_path, {"out/adjustments.csv": "student,id,override\nDie Zwei,8,4.5\n"})
    empty = GERMAN_GROUPS.format("", "", "")
    assert 'no column for "Grade". Name one with --column: Voll' in fill(uploads, empty)[0].said
    assert "no maximum stands beside Status" in fill(uploads, empty, "--column", "Status")[0].said
    ran, _ = fill(uploads, empty, "--column", "Bewertung")
    assert ran.status == 2 and "is out of 25, and the assignment out of 10. Add --scale" in ran.said
    ran, filled = fill(uploads, empty, "--column", "Bewertung", "--scale")
    assert (ran.status, filled.decode()) == (0, GERMAN_GROUPS.format("11,25", 25, 25))
    assert [row["id"] for row in table(tmp_path / "out/grades.csv")] == ["", ""]
    pages = feedback(tmp_path, "moodle.zip")
    assert {name.split("_assign")[0]: text[:8] for name, text in pages.items()} == {
        "Person Eins_7": "Die Zwei",
        "Person Zwei_8": "Die Eins",
        "Person Drei_9": "Die Eins",
    }


def test_groups_get_no_zip_of_feedback_without_the_worksheet(tmp_path, assignment):
    names = ["Otters_7_assignsubmission_file", "Default group_assignsubmission_file"]
    write(tmp_path / "class", {f"{name}/double.py": RIGHT for name in names})
    assert "These uploads are of groups." in grade_class(tmp_path, assignment).out
    rows = table(tmp_path / "out/grades.csv")
    assert [(row["student"], row["id"]) for row in rows] == [("Default group", ""), ("Otters", "")]
    assert not (tmp_path / "out/handback/moodle.zip").exists()


def test_blackboard(fill):
    uploads = {
        "Lab_1_z_one_attempt_2027-03-10-09-00-00_double.py": RIGHT,
        "Lab_1_one_attempt_2027-03-10-09-00-00_double.py": SQUARES,
    }
    export = BLACKBOARD.format("Needs Grading", "").encode("utf-16")
    ran, filled = fill(uploads, export, name="export.xls")
    assert (ran.status, filled) == (0, BLACKBOARD.format(10, 4).encode("utf-16"))


def test_brightspace_is_matched_only_by_a_roster(fill, tmp_path):
    uploads = {
        "501-9 - Student Two - Mar 9, 2027 1205 PM/double.py": RIGHT,
        "502-9 - Student One - Mar 9, 2027 1205 PM/double.py": SQUARES,
    }
    empty = BRIGHTSPACE.format("", "", "")
    ran, filled = fill(uploads, empty)
    assert (ran.status, filled.decode()) == (1, empty)
    assert [list(row.values())[:4] for row in table(tmp_path / "out/unmatched.csv")] == [
        ["Student One", "502", "", "#a"],
        ["Student Two", "501", "", "#b"],
    ]
    assert "Rename it." in fill(uploads, empty, "--roster", "out/unmatched.csv")[0].err

    def with_roster(rows):
        write(tmp_path, {"roster.csv": f"id;gradebook_id\n{rows}"})
        return fill(uploads, empty, "--roster", "roster.csv")

    assert "roster.csv:2: The gradebook has no row for x." in with_roster("501;x")[0].err
    ran, filled = with_roster("501;b\n502;2")
    assert "2 uploads fit the gradebook's line 3." in ran.said and filled.decode() == empty
    ran, filled = with_roster("501;2\n501;c\n502;#a\n777;absent")
    assert (ran.status, filled.decode()) == (0, BRIGHTSPACE.format(4, 10, 10))
    assert not (tmp_path / "out/unmatched.csv").exists()


def test_a_folder_is_matched_by_login_and_never_by_canvass_own_id(fill):
    ran, filled = fill({"B/double.py": RIGHT, "11/double.py": RIGHT}, CANVAS.format("", ""))
    assert filled.decode() == CANVAS.format("", 10)
    assert "11: The gradebook has no row for 11." in ran.said


@pytest.mark.parametrize(
    ("export", "words"),
    [
        ("name,grade\na,\n", "We found no header. It should be an export of the gradebook"),
        (CANVAS.replace("Doubling", "Lab"), "Name one with --column: Quiz (40) Lab (41)"),
        (CANVAS.replace("Quiz", "Doubling"), 'several columns for "Doubling"'),
        (BLACKBOARD.replace("Score", "Percentage"), "does not take points"),
    ],
)
def test_a_gradebook_in_doubt_stops_the_run_before_it_starts(fill, tmp_path, export, words):
    ran, _ = fill({"a/double.py": RIGHT}, export)
    assert ran.status == 2 and words in ran.said and not (tmp_path / "out").exists()
