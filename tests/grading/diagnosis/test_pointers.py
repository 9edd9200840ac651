"""Each kind of experiment, on small programs, down to the words that a student reads."""

import json
import random
import textwrap

import pytest
from helpers import ROOT, run_grader, write
from in_process import report, trying

from grader.grading.diagnosis import investigation
from grader.languages.python.screening import Screen

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True)
def errors_are_raised(monkeypatch):
    monkeypatch.setenv("GRADER_DEBUG", "1")


POSITION = """
def position(x, items):
    for index, item in enumerate(items):
        if x <= item:
            return index
    return len(items)
"""
ROWS = [[3, [1, 5]], [5, [1, 5, 7]], [9, [1, 5]], [0, [2, 4]], [4, []]]
CASES = "".join(
    f"- {{name: case {n}, points: 1, call: {{function: position, args: {row}}}}}\n"
    for n, row in enumerate(ROWS)
)


def graded(folder, program, cases=CASES, reference=POSITION, **options):
    return trying(folder, cases, program, textwrap.dedent(reference or ""), **options)


def lines_of(grade):
    return [[each.place.line for each in fault.pointers] for fault in grade.diagnosis.faults]


REPAIRS = {
    "3: This comparison is wrong when the two are equal.": """
        def position(wanted, numbers):
            at = 0
            while at < len(numbers) and numbers[at] <= wanted:
                at += 1
            return at
    """,
    "2: What happens here if numbers is empty?": """
        def position(wanted, numbers):
            if wanted > numbers[-1]:
                return len(numbers)
            return min(at for at, number in enumerate(numbers) if number >= wanted)
    """,
    "6: This returns in the first pass of the loop": """
        def position(wanted, numbers):
            for at in range(len(numbers)):
                if wanted <= numbers[at]:
                    return at
                else:
                    return len(numbers)
    """,
    "2: The value is printed here, and not returned.": """
        def position(wanted, numbers):
            print(sum(number < wanted for number in numbers))
    """,
    "4: There is no variable named cuont here.": """
        def position(wanted, numbers):
            count = 0
            for number in numbers:
                count = cuont + (number < wanted)
            return count
    """,
}


@pytest.mark.parametrize(("words", "program"), REPAIRS.items())
def test_a_student_gets_the_line_and_the_idea(tmp_path, words, program):
    grade, (line, idea) = graded(tmp_path, program), words.split(": ")
    assert f"look at p.py, line {line}, in position" in report(grade)
    assert idea in report(grade)
    mended = grade.diagnosis.repaired["p.py"]
    assert graded(tmp_path, mended).full_marks
    # The edit itself is for staff.
    new = {each.strip() for each in mended.split("\n")} - set(map(str.strip, program.split("\n")))
    assert new and not any(each in report(grade) for each in new)


def test_three_edits_and_the_rest_of_the_text_is_kept(tmp_path):
    program = """
        # My own   comment
        def position(x,seq):
            if seq == []:   return 1
            for i in range(len(seq)):
                if x<seq[i]:
                    return i  # found
    """
    grade = graded(tmp_path, program)
    assert {3, 5, 6} <= set(lines_of(grade)[0])
    assert grade.diagnosis.repaired["p.py"].startswith("# My own   comment\ndef position(x,seq):\n")


def test_a_function_that_runs_off_its_end(tmp_path):
    program = "def position(x, items):\n    if x < 4:\n        return 77\n    x = str(x)\n"
    grade = graded(tmp_path, program)
    assert grade.diagnosis.faults[0].basis == "trace"
    assert "line 4, in position x = str(x) position ran off its end after this" in report(grade)


def test_a_slow_loop_that_is_right_is_not_blamed(tmp_path):
    slow = POSITION.replace("    for index", "    for _ in range(500_000): pass\n    for index")
    grade = graded(tmp_path, slow.replace("x <= item", "x < item"))
    assert all(2 not in lines for lines in lines_of(grade))
    assert grade.score == 4


WORDS = "apple\n" * 3000
LONG_FILE = (
    "- name: a\n  points: 1\n  limits: {cpu_seconds: 0.5}\n"
    f"  files: {json.dumps({'words.txt': WORDS})}\n  io: {{stdin: ''}}\n"
)
COUNTER = 'words = [line for line in open("words.txt")]\nprint(len(words))\n'


def test_a_loop_that_outlasts_a_long_file_gets_its_line(tmp_path):
    program = "import random\n" + COUNTER + "while random.random() < 2:\n    pass\n"
    said = report(graded(tmp_path, program, LONG_FILE, COUNTER))
    assert "line 4 while random.random() < 2: This loop was still going round" in said


def test_a_search_counts_the_steps_of_edits_that_do_not_end(tmp_path, monkeypatch):
    spent, run = [], Screen._run

    def counted(self, name, probes, steps, **more):
        spent.append(len(more.get("candidates", ())) * sum(steps))
        return run(self, name, probes, steps, **more)

    monkeypatch.setattr(Screen, "_run", counted)
    loops = (
        "for n in itertools.count(1):\n    if n < 0 or len(words) == n * 7 + 5000:\n        break\n"
    )
    graded(tmp_path, "import itertools\n" + COUNTER + loops * 3, LONG_FILE, COUNTER)
    assert 0 < sum(spent) < 4 * Screen.budget


def test_an_edit_that_only_fits_the_examples_is_refused(tmp_path):
    """Returning 2 would pass these cases, and not the further inputs."""
    program = POSITION.replace("return len(items)", "return 1 if items else 0")
    mended = graded(tmp_path, program).diagnosis.repaired["p.py"]
    namespace = {}
    exec(mended, namespace)
    assert namespace["position"](99, [1, 2, 3]) == 3


def test_the_references_expression_does_not_replace_the_students_loop(tmp_path):
    cases = (
        "- {name: a, points: 1, call: {function: f, examples: [{args: [[1]]}, {args: [[2]]}]}}\n"
    )
    program = "t = 0\ndef f(v):\n    global t\n    for n in v:\n        t += n\n    return t\n"
    grade = graded(tmp_path, program, cases, "def f(v):\n    return sum(v)\n")
    assert grade.score == 0
    assert "This returns the wrong thing" not in report(grade)


def test_nothing_is_said_where_nothing_was_found(tmp_path):
    grade = graded(
        tmp_path,
        "def position(x, items):\n    at = str(x * 777) + str(items)\n    return hash(at) % 1000\n",
    )
    assert (lines_of(grade), grade.diagnosis.repaired) == ([[]], None)
    assert "look at" not in report(grade)


def test_not_started_without_a_reference(tmp_path):
    cases = "- {name: a, points: 1, call: {function: position, args: [1, []], returns: 0}}\n"
    said = report(graded(tmp_path, "def position(x, items):\n    pass\n", cases, None))
    assert "position is not started" in said


def test_a_parameter_that_is_given_a_new_value(tmp_path):
    cases = "- {name: a, points: 1, call: {function: f, args: {v: [1, 0]}, in_place: true}}\n"
    program = "def f(v):\n    v = [x for x in v if x]\n"
    said = report(graded(tmp_path, program, cases, "def f(v):\n    v.remove(0)\n"))
    assert "Giving v a new value does not change the list that the caller holds." in said


@pytest.mark.parametrize(
    ("heart", "words"),
    [
        ("\u2665\ufe0f", "has an invisible character (U+FE0F) after it"),
        ("\u2665".encode().decode("cp1252"), "was saved in the wrong encoding"),
        ("?", "Your file has no \u2665 at all"),
    ],
)
def test_a_spoilt_character(tmp_path, heart, words):
    cases = '- {name: a, points: 1, io: {stdout: "\u2665\u2665\\n"}}\n'
    said = report(graded(tmp_path, f'N = 2\nMARK = "{heart}"\nprint(MARK * N)\n', cases, None))
    assert "look at p.py, line 2" in said
    assert words in said


def test_a_whole_program_and_a_dialogue_are_repaired(tmp_path):
    right = 'n = int(input("n? "))\nfor i in range(1, n + 1):\n    print(i * i)\n'
    for check in ('io: {stdin: "3\\n"}', 'session: [{send: "3"}]'):
        cases = f"- {{name: a, points: 1, {check}}}\n"
        grade = graded(tmp_path, right.replace("n + 1", "n"), cases, right)
        assert lines_of(grade) == [[2]]
        assert "A number here is off by one." in report(grade)


TWO = """
def double(n):
    return 2 * n
def negate(n):
    return -n
def both(n):
    return negate(double(n))
"""
TWO_CASES = "".join(
    f"- {{name: {name}, points: {points}, call: {{function: {name}, examples: "
    "[{args: [3]}, {args: [5]}]}}\n"
    for name, points in (("both", 4), ("double", 2), ("negate", 1))
)


def test_a_fix_is_worth_what_it_gains_and_each_fault_is_shown(tmp_path):
    one = report(graded(tmp_path, TWO.replace("2 * n", "2 + n"), TWO_CASES, TWO))
    assert "Fix this first: double" in one
    assert "Fixing only this gained 6 points when we tried it. It has a part in 1 other case" in one
    assert "Then:" not in one
    two = report(graded(tmp_path, TWO.replace("2 * n", "2 + n").replace("-n", "n"), TWO_CASES, TWO))
    assert "Fixing only this gained 2 points" in two
    assert "Then: negate" in two


def test_nothing_from_a_run_beside_the_reference_reaches_the_student(tmp_path):
    secret = TWO.replace("return 2 * n", 'print("SECRET"); return 2 * n')
    spy = TWO.replace("2 * n", "n").replace(
        "return negate(", "raise ValueError(str(double.__code__.co_consts))\n    return negate("
    )
    grade = graded(tmp_path, spy, TWO_CASES, secret)
    assert [fault.function for fault in grade.diagnosis.faults] == ["double", "both"]
    assert "SECRET" not in repr(grade)


@pytest.mark.parametrize(
    ("depth", "shown", "kept_back"),
    [("function", "look in double", "line 2"), ("nothing", "both returned", "look")],
)
def test_the_author_chooses_how_much_is_told(tmp_path, depth, shown, kept_back):
    cases = TWO_CASES.replace("name: double,", "name: double, visibility: hidden,")
    program = TWO.replace("2 * n", "2 + n")
    grade = graded(tmp_path, program, cases, TWO, top=f"diagnosis: {depth}")
    said = report(grade._replace(results=grade.visible_results))
    assert shown in said
    assert kept_back not in said
    assert lines_of(grade) == [[2]]


def test_what_a_student_sees_does_not_depend_on_hidden_cases(tmp_path):
    program, outputs = POSITION.replace("x <= item", "x < item"), set()
    for number, stated in enumerate((1, 0, 7)):
        hidden = f"{{function: position, args: [5, [5]], returns: {stated}}}"
        cases = CASES + f"- {{name: h, points: 1, visibility: hidden, call: {hidden}}}\n"
        outputs.add(repr(graded(tmp_path / str(number), program, cases).visible_results))
    assert len(outputs) == 1
    assert "'equal'" in outputs.pop()


def test_a_diagnosis_that_fails_loses_nothing(tmp_path, monkeypatch):
    monkeypatch.delenv("GRADER_DEBUG")
    monkeypatch.setattr(investigation.Investigation, "run", lambda *_: 1 / 0)
    grade = graded(tmp_path, POSITION.replace("x <= item", "x < item"))
    assert (grade.score, grade.diagnosis.faults) == (4, [])
    assert "position returned the wrong value" in report(grade)


def test_it_is_the_same_every_time_and_every_repair_passes(tmp_path):
    chance = random.Random(15)
    slips = [("<=", ">"), ("return index", "return item"), ("len(items)", "0"), ("x <", "index <")]
    for _ in range(3):
        program = POSITION
        for slip in chance.sample(slips, 2):
            program = program.replace(*slip)
        first, second = (graded(tmp_path, program) for _ in range(2))
        assert first == second
        assert (
            not first.diagnosis.repaired
            or graded(tmp_path, first.diagnosis.repaired["p.py"]).full_marks
        )


C_SUM = """
#include <stdio.h>
int main(void) {
    int n, total = 0;
    scanf("%d", &n);
    for (int i = 1; i <= n; i++) total += i;
    printf("%d\\n", total);
}
"""


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_c_is_repaired_with_two_edits_in_one_build(tmp_path, language):
    cases = "".join(f'- {{name: n{n}, points: 1, io: {{stdin: "{n}"}}}}\n' for n in (0, 1, 4, 9))
    program = C_SUM.replace("<=", "<").replace("%d\\n", "%d.\\n")
    grade = graded(tmp_path, program, cases, C_SUM, language=language)
    assert lines_of(grade) == [[5, 6]]
    assert "This comparison is wrong when the two are equal." in report(grade)


def test_java_methods_are_swapped(tmp_path):
    right = (
        "public class Main { private static int twice(int n) { return 2 * n; }\n"
        "static int four(int n) { return twice(twice(n)); } }"
    )
    cases = "".join(
        f"- {{name: {name}, points: 1, call: {{function: {name}, args: [3]}}}}\n"
        for name in ("four", "twice")
    )
    said = report(graded(tmp_path, right.replace("2 *", "2 +"), cases, right, language="java"))
    assert "Fix this first: twice" in said
    assert "Fixing only this gained 2 points" in said


WHOLE = {
    "wordle-heart-at-wrong-index": [("updateClueForPartialMatches", 8)],
    "wordle-two-faults": [("playWordle", 59), ("playRound", 48)],
    "wordle-half-finished": [
        ("updateClueForPartialMatches", 49),
        ("updateClueForMismatches", 52),
        ("createClue", 35),
        ("playRound", 31),
        ("playWordle", 28),
    ],
    "filter-last-guess-wins": [("passes", 46)],
    "filter-loops-until-eof": [("readGuesses", 42)],
    "filter-reads-guess-minus-one": [("show", 47)],
    "filter-uninitialised-count": [("count_left", 48)],
}


@pytest.mark.parametrize(("name", "places"), WHOLE.items())
def test_whole_programs_in_other_styles(tmp_path, name, places):
    ran = run_grader(ROOT / "student_submissions/faulty" / name, "--diagnosis", "d", cwd=tmp_path)
    found = json.loads((tmp_path / "d").read_text("utf-8"))
    assert list(found) == ["format", "faults", "repaired"]
    assert sorted((each["function"], each["line"]) for each in found["faults"]) == sorted(places)
    at = [ran.said.index(f"line {each['line']}") for each in found["faults"]]
    assert at == sorted(at)
    assert "known mistake" not in ran.said or "heart" not in name
    if found["repaired"]:
        write(tmp_path / "mended", found["repaired"])
        results = run_grader("mended", cwd=tmp_path).results["tests"]
        assert all(t["status"] == "passed" for t in results if t["tags"] != ["rule"])


def test_the_file_for_a_right_program_and_for_one_that_does_not_build(tmp_path):
    def diagnosis(upload):
        run_grader(upload, "-a", "filter-python", "--diagnosis", "d", cwd=tmp_path)
        return json.loads((tmp_path / "d").read_text("utf-8"))

    right = diagnosis(ROOT / "reference/filter-python/filter.py")
    assert right == {"format": 1, "faults": [], "repaired": None}
    write(tmp_path, {"filter.py": "x = 1\ndef f(:\n"})
    (fault,) = diagnosis("filter.py")["faults"]
    assert [fault[key] for key in ("file", "function", "line", "basis")] == [
        "filter.py",
        None,
        2,
        "build",
    ]
