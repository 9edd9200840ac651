"""Which mutants are made, what they are called, and what verify --mutate says of them."""

import ast
import sys

import pexpect
import pytest
from helpers import ROOT, run_grader, write
from hypothesis import given, settings
from hypothesis import strategies as st

from grader.assignment import catalog
from grader.assignment.equivalents import load_equivalents
from grader.languages.mutants import mutants_of
from grader.model.assignment import Language
from grader.model.source import Source

PYTHON = '''\
def score(marks: list, extra: list) -> int:
    """Adds up."""
    assert len(marks) > 77
    total = 0
    for index in range(len(marks)):
        if "♥" in marks[index].strip() and total < 9:
            total += pow(2, index)
    print(f"{total + 1} points")
    return total
'''
CPP = """\
#include <iostream>
#define SIZE 8
bool has(const char *text, int size, int from, char mark) {
    assert(size > 77);
    for (int i = from; i < size; i++) {
        if (text[i] == mark || text[i] == '*') return true;
    }
    std::cout << "no ♥\\n" << size;
    return has(text, size, from, mark) && !from;
}
"""


def mutants(text, language):
    return mutants_of(Source("program", {"program": text}), Language(language))


def names(text, language):
    return [mutant.name for mutant in mutants(text, language)]


@pytest.mark.parametrize(
    ("text", "language", "changes"),
    [
        (
            PYTHON,
            "python",
            'total {+= => -=} pow|total {< => <=} 9|{and => or}|{in => not in}|{"♥" => ""}'
            "|{9 => 10}|{total = 0 => pass}|marks[{index => index + 1}]"
            "|{len(marks) => len(marks) - 1}"
            "|{2, index => index, 2}|len({marks => extra})|=> not (|{total => False}"
            "|{marks[index].strip() => marks[index]}|{total {+ => -} 1} points|{ points => }",
        ),
        (
            CPP,
            "cpp",
            "SIZE {8 => 9}|i {< => <=} size|{size => size - 1}|i{++ => --}|{'*' => 'X'}|{! => }from"
            '|{true => false}|{return true; => ;}|{ << size => }|=> "no ♥X\\n"}|{&& => '
            "|{i < size => !(i < size)}|{size, from => from, size}|i = {from => size}"
            "|text[{i => i + 1}] == mark",
        ),
    ],
    ids=["python", "cpp"],
)
def test_each_kind_of_fault_is_made(text, language, changes):
    made = mutants(text, language)
    assert [c for c in changes.split("|") if not any(c in mutant.name for mutant in made)] == []
    assert all("> 77" in mutant.source.text for mutant in made)
    assert len({mutant.source.text for mutant in made} | {text}) == len(made) + 1


def test_a_name_says_what_changed():
    made = {mutant.name: mutant.source.text for mutant in mutants(PYTHON, "python")}
    assert made["score: total = {0 => 1}"] == PYTHON.replace("total = 0", "total = 1")


def test_lines_that_are_alike_get_different_names():
    made = names("x = 1\nx = 1\n", "python")
    assert {"top level: x = {1 => 2}", "top level: x = {1 => 2} (2)"} <= set(made)


@settings(max_examples=15, derandomize=True, deadline=None, database=None)
@given(st.integers(1, 8), st.text("aé♥😀 ", max_size=9))
def test_names_survive_edits_elsewhere(line, comment):
    for text, language, mark, other in [
        (PYTHON, "python", "#", "def other():\n    total = 0\n"),
        (CPP, "cpp", "//", "void other(int size) { size++; }\n"),
    ]:
        lines = text.split("\n")
        lines.insert(line, f"{mark} {comment}")
        assert set(names(text, language)) < set(names(other + "\n".join(lines), language))


@pytest.mark.parametrize("file", ["model/text.py", "reports/layout.py", "storage/atomic.py"])
def test_python_mutants_of_real_code_are_python(file):
    made = mutants((ROOT / "grader" / file).read_text("utf-8"), "python")
    unreadable = []
    for mutant in made:
        try:
            ast.parse(mutant.source.text)
        except SyntaxError:
            unreadable.append(mutant.name)
    assert len(unreadable) < len(made) / 20, unreadable


def test_a_helper_file_is_mutated_too():
    source = Source("main.py", {"main.py": "import more\n", "more.py": "SIZE = 4\n"})
    made = {mutant.name: mutant for mutant in mutants_of(source, Language("python"))}
    mutant = made["more.py: top level: SIZE = {4 => 5}"]
    assert mutant.source.files == {"main.py": "import more\n", "more.py": "SIZE = 5\n"}
    assert mutant.diff(source)[-2:] == ["-SIZE = 4", "+SIZE = 5"]


@pytest.mark.parametrize("name", ["wordle", "filter", "filter-python"])
def test_each_recorded_equivalent_of_a_built_in_is_a_mutant(name):
    assignment = catalog.load(catalog.locate(name))
    made = {mutant.name for mutant in mutants_of(assignment.reference, assignment.language)}
    assert len(made) >= 100
    assert load_equivalents(assignment).keys() - made == set()


def assignment(
    folder, cases, equivalents="", file="a.py", text="def adult(age):\n    return age >= 18\n"
):
    language = {"py": "python", "cpp": "cpp", "sh": "{run: 'sh {file}'}"}[file.partition(".")[2]]
    main = f"format: 1\nlanguage: {language}\nsubmission: {{file: {file}}}\nreference: {file}\n"
    files = {
        "assignment.yaml": f"{main}equivalents: same.yaml\ncases: [{cases}]\n",
        "same.yaml": f"format: 1\nequivalents: [{equivalents}]\n",
    }
    return write(folder, {**files, file: text})


def ages(name, points, *numbers):
    examples = ", ".join(f"{{args: [{number}]}}" for number in numbers)
    return f"{{name: {name}, points: {points}, call: {{function: adult, examples: [{examples}]}}}},"


def mutate(folder):
    return run_grader("verify", ".", "--mutate", cwd=folder)


def test_rules_and_cases_that_cost_nothing_catch_no_mutant(tmp_path):
    rule = "{name: rule, points: 1, rule: {starts_with: {adult: [return age >= 18]}}}"
    ran = mutate(assignment(tmp_path, ages("far", 1, 5, 40) + ages("free", 0, 17, 18) + rule))
    assert ran.status == 1
    assert "(9 mutants: 6 caught, 0 equivalent, 3 survived)" in ran.out
    assert '- mutant: "adult: return age {>= => >} 18"' in ran.out
    assert "- return age >= 18 + return age > 18" in ran.said
    assert "with a reason, to same.yaml." in ran.out


def test_equivalents_that_are_not_true_are_faults(tmp_path):
    listed = "{mutant: ['adult: return age {>= => >} 18', 'gone: {1 => 2}'], reason: Same.}"
    ran = mutate(assignment(tmp_path, ages("edge", 1, 17, 18, 19), listed))
    assert ran.status == 1
    assert "(9 mutants: 9 caught, 0 equivalent, 0 survived)" in ran.out
    assert '{>= => >} 18: it is not equivalent, for it fails "edge".' in ran.out
    assert "gone: {1 => 2}: the reference has no such mutant." in ran.out


def test_cpp_mutants_that_do_not_build_or_that_need_the_sanitizers(tmp_path):
    text = "int main() {\n    char slots[2];\n    int at(1);\n    slots[at] = true;\n}\n"
    text += "static_assert(true);\nenum { ONE = 1 };\nstatic_assert(ONE == 1);\n"
    case = "{name: clean, points: 1, io: {sanitize: true}}"
    ran = mutate(assignment(tmp_path, case, file="a.cpp", text=text))
    assert "; 2 more did not build)" in ran.out
    assert "slots[{2 => 3}]" in ran.out
    assert "slots[{2 => 1}]" not in ran.out


def test_no_mutant_is_graded_while_the_reference_fails(tmp_path):
    case = "{name: wrong, points: 1, call: {function: adult, args: [1], returns: true}}"
    ran = mutate(assignment(tmp_path, case))
    assert ran.status == 1
    assert "No mutants were graded" in ran.out


def test_a_language_without_mutants_is_refused(tmp_path):
    ran = mutate(assignment(tmp_path, "{name: a, points: 1, io: {}}", file="a.sh", text="echo 1"))
    assert ran.status == 2
    assert "that end in .py, .cpp, .cc, .cxx, .c++, .c, .java, but not of a.sh." in ran.err


def test_a_terminal_shows_a_progress_bar(tmp_path):
    assignment(tmp_path, ages("edge", 1, 17, 18, 19))
    arguments = [str(ROOT / "run_grader.py"), "verify", str(tmp_path), "--mutate"]
    child = pexpect.spawn("env", ["TERM=xterm", sys.executable, *arguments], timeout=120)
    for words in ("Mutants", "/9", "Sound."):
        child.expect_exact(words)
    child.read()
    assert child.wait() == 0
