"""Blackboard's and Brightspace's downloads, which hold every attempt, and other odd names."""

import pytest
from classes import zipped
from test_class_downloads import read, students

from grader.model.errors import GraderError

__all__ = ["read"]


@pytest.mark.parametrize("wrapper", ["", "gradebook_1/"])
def test_blackboard(read, wrapper):
    files = {
        "Lab_2_a_one_attempt_2027-03-10-09-00-00.txt": "Name: Zoë (Z) One (a_one)\r\nAssignment: 2",
        "Lab_2_a_one_attempt_2027-03-10-09-00-00_game.py": "old",
        "Lab_2_a_one_attempt_2027-03-10-09-00-00_words.py": "helper",
        "Lab_2_a_one_attempt_2027-03-11-09-00-00_game(1).py": "new",
        "Lab_2_a_one_attempt_2027-03-14-09-00-00_essay.pdf": "essay",
        "Lab_2_a_two_attempt_2027-03-10-09-00-00_game.py": "old",
        "Lab_2_a_two_attempt_2027-03-12-10-30-00_v_1_2.zip": zipped({"game.py": "zipped"}),
        "Lab_2_a_three_attempt_2027-03-10-09-00-00.txt": "Name: Typed Only (a_three)",
    }
    roster, uploads = read({wrapper + name: text for name, text in files.items()})
    assert roster.layout == "Blackboard download"
    assert uploads == {
        "Zoë (Z) One": {"game(1).py": "new", "words.py": "helper", "essay.pdf": "essay"},
        "a_two": {"v_1_2.zip/game.py": "zipped"},
        "Typed Only": {},
    }
    assert sorted((each.id, each.submitted) for each in students(roster).values()) == [
        ("a_one", "2027-03-11 09:00:00"),
        ("a_three", ""),
        ("a_two", "2027-03-12 10:30:00"),
    ]
    assert [reason[:18] for _, reason in roster.skipped] == ["It was replaced by"] * 2


@pytest.mark.parametrize("joint", ["/", " - "])
def test_brightspace(read, joint):
    files = {
        f"11-9 - Ann-Marie One - Mar 29, 2027 1205 PM{joint}game.py": "new",
        f"11-9 - Ann-Marie One - Mar 29, 2027 1205 AM{joint}game.py": "old",
        f"11-9 - Ann-Marie One - Mar 29, 2027 905 AM{joint}my - essay 2027 1234.pdf": "essay",
        f"12-9 - 学生 二 - 1 April 2027 105 PM{joint}game.py": "2",
        "index.html": "",
    }
    roster, uploads = read(files)
    assert roster.layout == "Brightspace download"
    assert uploads == {
        "Ann-Marie One": {"game.py": "new", "my - essay 2027 1234.pdf": "essay"},
        "学生 二": {"game.py": "2"},
    }
    assert [(each.id, each.submitted) for each in students(roster).values()] == [
        ("11", "2027-03-29 12:05:00"),
        ("12", "2027-04-01 13:05:00"),
    ]
    assert roster.skipped[-1] == ("index.html", "It is Brightspace's own list.")


def test_a_brightspace_time_that_cannot_be_read_is_not_guessed(read):
    with pytest.raises(GraderError, match="Cannot read the time in 11-9 - A - 29 mei 2027 1205"):
        read({"11-9 - A - 29 mei 2027 1205/game.py": ""})


def test_an_anonymous_text_entry_of_canvas_has_no_user_id(read):
    names = ["anon_12345_text.html", "LATE_anon_x7Qz2_text.html", "anon_b2_700005_game.py"]
    roster, _ = read(dict.fromkeys(names, ""))
    assert {name: (s.id, s.late, s.feedback) for name, s in students(roster).items()} == {
        "anon_12345": ("", False, ""),
        "anon_x7Qz2": ("", True, ""),
        "anon_b2": ("", False, "anon_b2_700005"),
    }


@pytest.mark.parametrize("names", [["Group A_7", "Group B_8"], ["Otters_7", "Default group"]])
def test_moodles_groups_have_no_participant_id(read, names):
    roster, uploads = read({f"{name}_assignsubmission_file/game.py": name for name in names})
    assert [student.id for student in students(roster).values()] == ["", ""]
    assert sorted(files["game.py"] for files in uploads.values()) == sorted(names)
