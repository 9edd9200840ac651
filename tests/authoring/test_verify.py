"""Each claim of verify holds for a sound assignment, and fails for the fault that it is about."""

import shutil

import pytest
from helpers import ROOT, run_grader, write

pytestmark = pytest.mark.slow

SOLUTION = "print(2 * int(input()))\n"
HEAD = "format: 1\nlanguage: python\nsubmission: {file: twice.py}\n"
CASES = """cases:
  - {name: three, points: 1, io: {stdin: "3\\n", stdout: "6\\n"}}
  - {name: minus, points: 2, visibility: hidden, io: {stdin: "-4\\n"}}
"""


def verify(folder, top="", cases=CASES, solution=SOLUTION, **lists):
    files = {f"{key}.yaml": f"format: 1\n{key}: [{items}]\n" for key, items in lists.items()}
    top += "".join(f"{key}: {key}.yaml\n" for key in lists)
    text = f"{HEAD}reference: twice.py\n{top}{cases}"
    write(folder, {"assignment.yaml": text, "twice.py": solution, **files})
    return run_grader("verify", ".", cwd=folder)


def faulty(ran):
    assert ran.status == 1, ran.said
    assert ran.out.endswith("Faults were found.\n")
    return [line[8:].partition(" (")[0] for line in ran.out.split("\n") if line[2:7] == "FAULT"]


def mistake(name, new, shown_by):
    edit = f'{{replace: "2 * int(input())", with: "{new}"}}'
    return f"{{name: {name}, hint: Think., edits: [{edit}], shown_by: [{shown_by}]}},"


def test_a_sound_assignment_meets_every_claim(tmp_path):
    ran = verify(
        tmp_path,
        "total: 3\n",
        mistakes=mistake("no sign", "2 * abs(int(input()))", "minus"),
        samples='{name: unsigned, edits: [{replace: "print(", with: "print(abs("}, '
        '{replace: "())", with: "()))"}], score: 1, fails: [minus], mistakes: [no sign]}',
    )
    assert ran.status == 0, ran.said
    assert ran.out.count("\n  ok    ") == 10
    assert "scores full marks (3/3)" in ran.out
    assert ran.results is None


def test_a_wrong_pin_is_found_even_where_it_costs_nothing(tmp_path):
    ran = verify(tmp_path, cases=CASES + '  - {name: five, io: {stdin: "5", stdout: "11"}}\n')
    assert faulty(ran) == [
        "The reference scores full marks",
        "Every pinned answer agrees with the reference",
    ]
    assert '"five" expects what the reference does not do' in ran.out
    assert "expected 11 got 10" in ran.said


def test_a_reference_that_breaks_a_rule(tmp_path):
    rule = "  - {name: tidy, deduct: 1, rule: {min_functions: {count: 1}}}\n"
    ran = verify(tmp_path, cases=CASES + rule)
    assert faulty(ran) == ["The reference scores full marks"]
    assert '(2/3) It fails "tidy".' in ran.said


def test_a_reference_that_fails_in_silence_supplies_no_answer(tmp_path):
    cases = 'cases: [{name: one, points: 1, io: {stdin: "1"}}]\n'
    ran = verify(tmp_path, cases=cases, solution="raise SystemExit(3)\n")
    assert faulty(ran) == [
        "The reference scores full marks",
        "A program that does nothing earns nothing",
        "Some case looks at all that the reference does",
    ]
    assert "exit status 3" in ran.out


def test_a_sample_that_scores_otherwise(tmp_path):
    ran = verify(tmp_path, samples="{name: same, score: 1, fails: [minus]}")
    assert faulty(ran) == ["Every sample scores what it declares"]
    assert 'The sample "same" scores 3, not 1. The sample "same" passes "minus".' in ran.said


def test_mistakes_that_are_not_caught_or_not_named(tmp_path):
    ran = verify(
        tmp_path,
        mistakes=mistake("harmless", "int(input()) * 2", "three")
        + mistake("misfiled", "2 * abs(int(input()))", "three")
        + mistake("broken", "(", "three")
        + mistake("twin", "7", "three")
        + mistake("other twin", "3 + 4", "three"),
    )
    assert faulty(ran) == ["Every known mistake is caught, and named as itself"]
    assert '"harmless" gets full marks' in ran.out
    assert '"misfiled" fails none of its shown_by cases: it fails "minus"' in ran.out
    assert '"broken" does not build' in ran.out
    assert '"twin" is not named' in ran.out


def test_a_mistake_that_is_named_as_another(tmp_path):
    ran = verify(
        tmp_path,
        mistakes=mistake("squared", "int(input()) ** 2", "three") + mistake("nine", "9", "minus"),
    )
    assert faulty(ran) == ["Every known mistake is caught, and named as itself"]
    assert 'The mistake "nine" is named as "squared".' in ran.out


def test_a_mistake_that_is_misnamed_only_in_what_students_see(tmp_path):
    known = mistake("squared", "int(input()) ** 2", "three, minus") + mistake("nine", "9", "minus")
    ran = verify(tmp_path, mistakes=known)
    assert faulty(ran) == ["Every known mistake is caught, and named as itself"]
    assert 'The mistake "nine" is named as "squared".' in ran.out


@pytest.mark.parametrize(
    ("cases", "words"),
    [
        ("cases: [{name: builds, rule: {builds: true}}]\n", "No case has points"),
        (CASES + "  - {name: loose, cap: 3, rule: {builds: true}}\n", 'The cap of "loose" is 3'),
        (
            CASES + '  - {name: a, io: {stdin: "1"}}\n'
            '  - {name: b, points: 1, waived_by: a, io: {stdin: "1"}}\n',
            '"b" is waived by "a", which costs nothing.',
        ),
    ],
)
def test_points_that_make_no_sense(tmp_path, cases, words):
    ran = verify(tmp_path, cases=cases)
    assert faulty(ran) == ["The points add up"]
    assert words in ran.out


def test_a_reference_that_never_gives_the_same_answer(tmp_path):
    cases = "cases: [{name: noise, points: 1, io: {}}]\n"
    ran = verify(tmp_path, cases=cases, solution="import time\nprint(time.time_ns())\n")
    assert "Two runs agree" in faulty(ran)
    assert 'gave two different answers to "noise"' in ran.out


def test_a_reference_near_its_time_limit(tmp_path):
    busy = "import time\nwhile time.process_time() < 0.35:\n    pass\nprint(1)\n"
    cases = "cases: [{name: slow, points: 1, io: {}}]\n"
    ran = verify(tmp_path, "limits: {cpu_seconds: 0.6, wall_seconds: 60}\n", cases, busy)
    assert faulty(ran) == ["No verdict is close to a time limit"]
    assert 'of the time limit of "slow"' in ran.out


def test_a_sample_that_only_just_runs_out_of_time(tmp_path):
    busy = r"import time\nwhile time.process_time() < 0.6: pass\nprint("
    sample = f'{{name: slow, edits: [{{replace: "print(", with: "{busy}"}}], score: 0, fails: [a]}}'
    cases = 'cases: [{name: a, points: 1, io: {stdin: "1"}}]\n'
    ran = verify(tmp_path, "limits: {cpu_seconds: 0.45, wall_seconds: 60}\n", cases, samples=sample)
    assert "No verdict is close to a time limit" in faulty(ran)
    assert 'The sample "slow" passes other cases with twice the time' in ran.out


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({"top": "total: 10\n"}, "The points add up to 3, not 10."),
        ({"solution": "print(\n"}, "The reference does not build"),
        ({"samples": "{name: a, score: 3}, {name: a, score: 3}"}, 'Two samples are named "a"'),
        ({"equivalents": "{mutant: m, reason: ' '}"}, "equivalents.yaml:2: Say why"),
    ],
)
def test_what_cannot_be_verified(tmp_path, changes, words):
    ran = verify(tmp_path, **changes)
    assert ran.status == 2
    assert words in ran.err


def test_cases_that_no_program_is_known_to_pass(tmp_path):
    write(tmp_path, {"assignment.yaml": HEAD + "cases: [{name: a, points: 1, io: {stdout: a}}]\n"})
    ran = run_grader("verify", ".", cwd=tmp_path)
    assert ran.status == 2
    assert "Name a reference, or list a sample that scores full marks." in ran.err


def test_without_an_argument_every_built_in_is_tried(tmp_path):
    shutil.copytree(ROOT / "grader", tmp_path / "grader")
    script = shutil.copy(ROOT / "run_grader.py", tmp_path)
    for name, solution in {"a": "print(\n", "b": "print(7)\n", "c": SOLUTION}.items():
        files = {"assignment.yaml": f"{HEAD}reference: twice.py\n{CASES}", "twice.py": solution}
        write(tmp_path / "cases" / name, files)
    ran = run_grader("verify", cwd=tmp_path, script=script)
    assert ran.status == 2
    assert "The reference does not build" in ran.err
    assert "Faults were found. c (c)" in ran.said
    assert ran.out.endswith("Sound.\n\n")
