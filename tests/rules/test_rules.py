"""Each source rule, on code that only seems to break it and on code that hides that it does."""

import pytest
from helpers import edited
from in_process import broken_rules, prepared

from grader.grading.opening import open_program
from grader.reports.view import summary
from grader.rules.table import RULES

CONTAINERS = "Arrays and no library containers"
CLASSES = "No library class but string and the console streams"
THROUGH = "The filtering goes through can_match"
STARTS = "main starts with run_checks and that with the five asserts"
LONG = "No function body is over 15 lines"
FILTERS = "if (can_match(words[i], guess, letter_matches)) {"
LAST_LINE = "    return !anywhere;\n}\n"
TEST = "def testCreateClue() -> None:"
TEST_BODY = 'assert createClue("crate", "sweep") == "__♡__"'
DOCSTRING = 'def gameWon(clue: str) -> bool:\n    """Say whether every letter is in its place."""\n'


def added(code):
    return LAST_LINE, f"{LAST_LINE}{code}\n"


@pytest.mark.parametrize(
    "replacement",
    [
        added(
            "int f(int list, int map) { int set = list < map, queue[2]; return set > queue[0]; }"
        ),
        added('/* vector<int> */ const char *s = R"(sizeof printf set<int>)"; // std::map'),
        added("#if 0\nvector<int> v;\n#endif\n#define NEVER_USED sizeof(int)"),
        added("using std::vector;"),
        added("struct pair { int a; }; template <class T> struct stack { T t; }; stack<pair> s;"),
        added("void f() { cin.ignore(numeric_limits<streamsize>::max()); cin.tie(nullptr); }"),
        added("void f(istream &in) { size_t n(string::npos); uint8_t b; string::iterator i; }"),
        added("void print(string format) { cout << format; }"),
        added("void f() {\n" + "\n" * 15 + "}"),
        ("assert(!can_match(", "assert( not can_match (\n"),
        ("\\?", "?"),
        ("    run_checks();", "    using std::cout;\n    // First of all:\n    run_checks ( ) ;"),
        (FILTERS, "auto fits = can_match;\nif (fits(words[i], guess, letter_matches)) {"),
        (FILTERS, "bool fits = can_match(words[i], guess, letter_matches);\nif (fits) {"),
    ],
)
def test_cpp_that_only_seems_to_break_a_rule(replacement):
    assert broken_rules("filter", replacement) == {}


def test_the_filtering_may_be_done_by_an_operator():
    operator = "bool operator%(string w, Guess g) { return can_match(w, g.word, g.marks); }"
    assert not broken_rules(
        "filter",
        ("void run_checks();", "void run_checks();\nstruct Guess { string word, marks; };"),
        (FILTERS, "if (words[i] % Guess{guess, letter_matches}) {"),
        added(operator),
    )


@pytest.mark.parametrize(
    ("replacement", "case", "words"),
    [
        (added("typedef std::map<int, int> Table;"), CONTAINERS, "line 90: uses map"),
        (added("#define BAG set\nBAG<int> bag;"), CONTAINERS, "line 91: uses set"),
        (added("int list; void f() { std::list<int> all; }"), CONTAINERS, "uses list"),
        (added("void f() { auto v = vector{1, 2}; }"), CONTAINERS, "uses vector"),
        (added("using std::deque;\ndeque<int> d;"), CONTAINERS, "line 91: uses deque"),
        (added("auto p = make_pair(1, 2);"), CLASSES, "the library's pair"),
        (added("void f(string_view s) {}"), CLASSES, "uses string_view"),
        (added("void f() { mt19937 dice; }"), CLASSES, "uses mt19937"),
        (added("int n = sizeof(int);"), "No sizeof", "line 90: uses sizeof"),
        (added('#define SAY printf\nvoid f() { SAY("x"); }'), "Output goes through cout", "91"),
        (added('auto s = std::format("{}", 1);'), "Output goes through cout", "uses format"),
        (added("void f() {\n" + "\n" * 16 + "}"), LONG, "line 90: f has 16 lines"),
        (added("void f() { int a;\n" + "\n" * 14 + "a++; }"), LONG, "f has 16 lines"),
        (("    run_checks();", "    // run_checks();"), STARTS, "Statement 1 of main"),
        (("run_checks", "runChecks"), STARTS, "Statement 1 of main"),
        (('"uvwxy"', '"uvwxz"'), STARTS, "Statement 5 of run_checks"),
        (("string possible_answer", "string &possible_answer"), THROUGH, "must be declared as"),
        (("bool can_match", "int can_match"), THROUGH, "bool can_match(string, string, string)"),
        ((FILTERS, "(void)can_match(words[i], guess, guess); {"), THROUGH, "never uses"),
        ((FILTERS, "assert(can_match(words[i], guess, guess)); {"), THROUGH, "never uses"),
    ],
)
def test_cpp_that_breaks_a_rule(replacement, case, words):
    found = broken_rules("filter", replacement)
    assert words in found.pop(case)
    # A container is a library class too, which is then waived.
    assert found.keys() <= ({CLASSES} if case == CONTAINERS else set())


def test_a_wrapper_whose_answer_is_dropped_does_not_count_as_using_can_match():
    wrapper = "int score(string w, int n) { return can_match(w, w, w) + n; }"
    found = broken_rules("filter", (FILTERS, "score(guess, i); {"), added(wrapper))
    assert list(found) == [THROUGH]


@pytest.mark.parametrize(
    "replacements",
    [
        [(DOCSTRING, "# Five hearts.\n\ndef gameWon(clue: str) -> bool:\n")],
        [(DOCSTRING, '"""Five hearts."""\ndef gameWon(clue: str) -> bool:\n')],
        [(DOCSTRING, "def gameWon(clue: str) -> bool:\n# Five hearts.\n")],
        [(DOCSTRING, "def gameWon(clue: str) -> bool:  # Five hearts.\n")],
        [("list[str]", "list"), ("def main() -> None:", "def main():")],
        [("validWords", "allowed"), ("hiddenWord", "secret")],
        [(TEST, "def tryItOut():"), (TEST_BODY, 'print(gameWon("_____"))')],
        [("createClue", "makeClue")],
        [("gameWon(clue)\n", "won(clue)\n\n\ndef won(clue):\n    return gameWon(clue)\n")],
    ],
)
def test_python_that_keeps_the_rules(replacements):
    assert broken_rules("wordle", *replacements) == {}


@pytest.mark.parametrize(
    ("replacements", "words"),
    [
        ([(DOCSTRING, 'def gameWon(clue: str) -> bool:\n    x = "# no"\n')], "68: no comment"),
        ([("playWordle() -> bool", "playWordle()")], "line 83: no hint for what it returns"),
        ([("    updateClueForMismatches(clue)", "    # updateClueForMismatches(clue)")], "never"),
        ([(TEST_BODY, "pass")], "There is no test function"),
        ([(TEST, "def latestClue():"), (TEST_BODY, "return playWordle()")], "no test function"),
    ],
)
def test_python_that_breaks_one_rule(replacements, words):
    (said,) = broken_rules("wordle", *replacements).values()
    assert words in said


@pytest.mark.parametrize(
    ("name", "used", "unused"),
    [("wordle", ["for", "elif", "with"], ["while"]), ("filter", ["while", "bool"], ["goto"])],
)
def test_keywords_can_be_forbidden(name, used, unused):
    assignment = prepared(name)
    comment = "# while\n" if name == "wordle" else "// goto\n"
    source = assignment.reference.with_text(edited(name) + comment)
    with open_program(assignment, source, [], cores=1) as program:
        for word in used:
            finding = RULES["forbid"](program, [word])
            assert summary(finding) == f"This assignment does not allow {word}."
            assert word in finding.places[0].code
        assert RULES["forbid"](program, unused) is None
