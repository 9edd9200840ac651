"""Function cases: values of every kind, in C++ with both compilers and in Python."""

import textwrap

import pytest
from helpers import REFERENCES, edited, run_grader, write
from in_process import grade, issues, report

pytestmark = pytest.mark.slow

CPP = """\
#include <iostream>
#include <string>
#include <vector>
using namespace std;

int add(int a, int b) { return a + b; }
long long twice(long long n) { return 2 * n; }
double mean(const double values[], int count) {
    double sum = 0;
    for (int i = 0; i < count; i++) sum += values[i];
    return count ? sum / count : 0;
}
void negate_all(int values[], int count) { for (int i = 0; i < count; i++) values[i] *= -1; }
void drop_last(vector<string> &words) { words.pop_back(); }
void exchange_two(int &a, int &b) { swap(a, b); }
vector<int> up_to(int n) { vector<int> all; while (n) all.insert(all.begin(), n--); return all; }
char first(const string &text) { cout << "noise"; return text[0]; }
string repeat(char letter, int times, bool quoted) {
    return quoted ? '"' + string(times, letter) + "\\"\\n♥" : string(times, letter);
}
int length(const char *text) { return string(text).size(); }
void fill_in(vector<int> &empty, int n) { empty.assign(n, 7); }
int corner(const vector<vector<int>> &grid) { return grid.back().back(); }
int count_x(const char all[], int n) { int x = 0; while (n) x += all[--n] == 'x'; return x; }
int read_number() { int n; cin >> n; return n; }
int main() {}
"""
CPP_CASES = r"""
format: 1
title: Functions
language: cpp
submission: {file: main.cpp}
reference: solution/main.cpp
cases:
  - {name: ints, points: 1, call: {function: add, args: [2, -5], returns: -3}}
  - {name: long, points: 1, call: {function: twice, args: [4000000000], returns: 8000000000}}
  - name: doubles
    points: 1
    call:
      function: mean
      examples:
        - {args: [[0.1, 0.2], 2], returns: 0.15}
        - {args: [[], 0], returns: 0}
  - {name: whole doubles, points: 1, call: {function: mean, args: [[1, 2], 2], returns: 1.5}}
  - name: array
    points: 1
    call: {function: negate_all, args: {values: [1, -2], count: 2}, after: {values: [-1, 2]}}
  - name: vector
    points: 1
    call: {function: drop_last, args: {words: [one, two]}, after: {words: [one]}, returns: null}
  - name: references
    points: 1
    call: {function: exchange_two, args: {a: 1, b: 2}, after: {a: 2, b: 1}}
  - {name: new vector, points: 1, call: {function: up_to, args: [3], returns: [1, 2, 3]}}
  - {name: char, points: 1, call: {function: first, args: [word], returns: w}}
  - {name: text, points: 1, call: {function: repeat, args: [z, 2, true], returns: "\"zz\"\n♥"}}
  - {name: C string, points: 1, call: {function: length, args: [four], returns: 4}}
  - name: empty
    points: 1
    call: {function: fill_in, args: {empty: [], count: 2}, after: {empty: [7, 7]}}
  - {name: grid, points: 1, call: {function: corner, args: [[[1, 2], [3, 4]]], returns: 4}}
  - {name: letters, points: 1, call: {function: count_x, args: [[x, o, x], 3], returns: 2}}
  - {name: input, points: 1, call: {function: read_number, stdin: "42\n", returns: 42}}
"""


@pytest.fixture(scope="module")
def functions(tmp_path_factory):
    files = {"assignment.yaml": CPP_CASES, "solution/main.cpp": CPP}
    return write(tmp_path_factory.mktemp("functions"), files)


@pytest.mark.parametrize("compiler", ["g++", "clang++"])
def test_cpp_functions_take_and_give_every_kind_of_value(functions, tmp_path, compiler):
    write(tmp_path, {"work/main.cpp": CPP})
    ran = run_grader("work", "-a", functions, cwd=tmp_path, env={"CXX": compiler})
    assert (ran.status, ran.results and ran.score) == (0, 15), ran.said


def test_each_wrong_cpp_function_fails_alone_and_is_explained(functions):
    text = CPP
    for old, new in [
        ("sum / count", "sum / 3"),
        ("vector<string> &words", "vector<string> words"),
        ("i < count; i++) values", "i < count - 1; i++) values"),
        ("return a + b;", "return a / (b + 5);"),
        ("twice", "Twice"),
        ("up_to(int n) {", "up_to(int n, int) {"),
    ]:
        assert old in text
        text = text.replace(old, new)
    graded = grade(functions, text)
    failed = {result.name for result in graded.results if result.failed}
    assert failed == {"doubles", "whole doubles", "vector", "array", "ints", "long", "new vector"}
    said = report(graded)
    assert "called mean([0.1, 0.2], 2) expected 0.15 got 0.1" in said
    assert 'drop_last left its argument 1 (words) wrong. called drop_last(["one", "two"])' in said
    assert "expected [-1, 2] got [-1, -2]" in said
    assert "add did not return. It crashed on arithmetic" in said
    assert "You have one named Twice: did you mean twice?" in said
    assert "up_to cannot be called as up_to(int)" in said


def test_clang_grades_the_filter_and_finds_the_line_of_a_memory_error(tmp_path):
    text = edited("filter", ("int kept = 0;", "int kept = 0, five[5] = {}, n = 5; n = five[n];"))
    write(tmp_path, {"work/filter.cpp": text})
    ran = run_grader("work", cwd=tmp_path, env={"CXX": "clang++"})
    assert ran.results and ran.score == 98, ran.said
    assert "outside an array or a string" in ran.said
    assert "at filter.cpp, line 53" in ran.said


def test_the_list_that_is_blamed_is_the_one_that_is_wrong():
    """Leaving the hidden letters alone is an accepted reading, so that list is not the fault."""
    text = edited(
        "wordle",
        ('            guess[partner] = ""\n', ""),
        ('            hidden[index] = ""  # Crossed off too.\n', ""),
    )
    said = report(grade("wordle", text, "updateClueForPartialMatches on many pairs of words"))
    assert "left its argument 3 (unmatchedGuessLetters) wrong" in said


@pytest.mark.parametrize(
    ("value", "words"),
    [
        ("int(word in validWords)", "returned the wrong type: int, not bool"),
        ("print(word in validWords)", "returned nothing. Is a return missing"),
        ("type('Yes', (), {'__eq__': lambda *_: True})()", "expected True got Yes()"),
        ("exit()", "It ended the whole program instead of returning"),
    ],
)
def test_a_python_value_must_be_the_real_thing(value, words):
    text = edited("wordle", ("return word in validWords", f"return {value}"))
    assert words in report(grade("wordle", text, "isValidWord"))


def test_a_failing_test_or_an_endless_game_at_load_costs_no_function():
    top_level = """
        assert gameWon("?")
        while True:
            try:
                main()
            except BaseException:
                pass
    """
    text = REFERENCES["wordle"].read_text(encoding="utf-8") + textwrap.dedent(top_level)
    assert issues(grade("wordle", text, "gameWon")) == []
