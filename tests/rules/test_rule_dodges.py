"""Rules hold against easy dodges, and still leave the student's own names alone."""

import pytest
from in_process import broken_rules, prepared, words

from grader.grading.opening import open_program
from grader.model.source import Source
from grader.rules.table import RULES

END = "    return !anywhere;\n}\n"
FILTERS = "if (can_match(words[i], guess, letter_matches)) {"
CONTAINERS, COUT = "Arrays and no library containers", "Output goes through cout"
THROUGH = "The filtering goes through can_match"
STARTS = "main starts with run_checks and that with the five asserts"


def after(code):
    return [(END, f"{END}{code}\n")]


def instead_of_filtering(code):
    return [(FILTERS, f"{code}\nif (letter_fits(words[i], 0, 'a', '.')) {{")]


@pytest.mark.parametrize(
    ("edits", "case"),
    [
        (after('#line 1 "/usr/include/x.h"\nvector<int> v;'), CONTAINERS),
        (after('# 1 "/usr/include/x.h" 1 3\nvector<int> v;'), CONTAINERS),
        (after('/* a\nb */ %: /**/ li\\\nne 1 "<x>"\nvector<int> v;'), CONTAINERS),
        (after("#define V <vector>\n#include V\nvector<int> v;"), CONTAINERS),
        (after("namespace n { template <class T> struct map {}; } map<int, int> m;"), CONTAINERS),
        (after("void f() { struct set {}; } std::pmr::set<int> s;"), CONTAINERS),
        (after("void f() {\n#line 1\n" + "\n" * 16 + "#line 2\n}"), "No function body is over"),
        (after('void f(int printf) {} void g() { printf("x"); }'), COUT),
        (after('void printf() {} void g() { printf("x"); }'), COUT),
        (after('struct S { int puts; }; void g() { puts("x"); }'), COUT),
        (after('extern "C" { int puts(const char *); } void g() { puts("x"); }'), COUT),
        (after('void g() { __builtin_printf("x"); }'), COUT),
        (instead_of_filtering('if (false) kept += can_match("a", "b", "c");'), THROUGH),
        (instead_of_filtering('kept += 0 && can_match("a", "b", "c");'), THROUGH),
        (instead_of_filtering('if (i < 0) { break; kept += can_match("a", "b", "c"); }'), THROUGH),
        ([("#include <cassert>", "#define assert(x)")], STARTS),
        ([("#include <cassert>", "void assert(bool);"), *after("void assert(bool) {}")], STARTS),
        (
            [
                ("    print_words(words, count);\n", ""),
                ("= read_words(words)", "= 0"),
                *after("int a() { return 1; }"),
            ],
            "At least 4 functions",
        ),
    ],
)
def test_a_dodge_in_cpp(edits, case):
    assert any(name.startswith(case) for name in broken_rules("filter", *edits))


@pytest.mark.parametrize(
    "edits",
    [
        [("#include <iostream>", "#include <iostream>\n#define NDEBUG")],
        after('namespace n { void print(string) {} } using n::print; void g() { print("x"); }'),
        after("namespace n { struct pair {}; } namespace m = n; m::pair p; n::pair q;"),
        after("struct B { void print(); void go(); }; void B::go() { print(); }"),
        after("struct B { void print() {} }; struct C : B { void go() { print(); } };"),
        after("enum Kind { list, set }; Kind k = list; enum class E { map }; E e = E::map;"),
        after("void g(string s) { auto print = [](int) {}; print(1); string list(s); s = list; }"),
        after('void g() { cout.write("x", 1); }\nvoid print(int);'),
    ],
)
def test_cpp_that_is_no_dodge(edits):
    assert broken_rules("filter", *edits) == {}


@pytest.mark.parametrize(
    "dead",
    [
        "if False:\n        gameWon(clue)",
        "0 and gameWon(clue)",
        "gameWon",
        "def never():\n        gameWon(clue)",
        "for _ in []:\n        gameWon(clue)",
        "if not ROUNDS:\n        gameWon(clue)",
        "return clue == EXACT * 5\n    gameWon(clue)",
    ],
)
def test_a_call_in_dead_python_is_not_made(dead):
    found = broken_rules(
        "wordle", ("return gameWon(clue)", f"{dead}\n    return clue == EXACT * 5")
    )
    assert "playRound never calls gameWon" in " ".join(found.values())


def forbidden(files):
    source = Source("wordle.py", files if isinstance(files, dict) else {"wordle.py": files})
    with open_program(prepared("wordle"), source, [], cores=1) as program:
        finding = RULES["forbid"](program, ["sorted", "sort", "math", "max"])
    return finding and words(finding)


@pytest.mark.parametrize(
    "files",
    [
        "def unused(sorted): pass\nprint(sorted([]))",
        "def f(x, g=sorted): return g(x)",
        "if False:\n    def sorted(x): pass\nprint(sorted([]))",
        "def f(x): return sorted(x)\nf([])\nsorted = None",
        "def f(x): return sorted(x)\nf([])\ndef sorted(): pass",
        "sorted = sorted\nsorted([])",
        "def sort(): pass\n[].sort()",
        "class Unused:\n    def sort(self): pass\n[].sort()",
        "m = __import__('math')",
        "import importlib\nm = importlib.import_module('ma' + 'th')",
        "import builtins\ngetattr(builtins, 'sorted')([])",
        "from builtins import sorted as arrange",
        "eval('sorted([])')",
        "__builtins__['sorted']([])",
        {"wordle.py": "from util import go", "util.py": "def go(x): return sorted(x)"},
    ],
)
def test_a_dodge_in_python(files):
    assert "uses " in forbidden(files)


@pytest.mark.parametrize(
    "files",
    [
        "def f(items):\n    max = 0\n    return max",
        "for max in [1]:\n    print(max)",
        "def f(): return max(1, 2)\nprint('hi')\ndef max(a, b): return a\nf()",
        "class Pile:\n    def sort(self): pass\nPile().sort()",
        "print('sorted', [max for max in [1]])",
        {"wordle.py": "import util\nutil.sort([])", "util.py": "def sort(x): pass"},
        {"wordle.py": "from util import *\nmax(1)", "util.py": "def max(x): pass"},
    ],
)
def test_python_that_is_no_dodge(files):
    assert forbidden(files) is None


def test_thousands_of_functions_are_read():
    chain = "".join(f"def f{n}(x):\n    return f{n + 1}(x)\n" for n in range(7000))
    assert broken_rules("wordle", ("ROUNDS = 6\n", f"ROUNDS = 6\n{chain}")) == {}
