"""C: calls by their declarations, crashes, warnings, leaks and compile errors."""

import json
import random

import pytest
from helpers import run_grader, write
from in_process import report, trying

from grader.languages.c.declarations import Declarations

pytestmark = pytest.mark.slow

FUNCTIONS = r"""
#include <stdbool.h>
#include <stdint.h>
#include <stdlib.h>
#define N 4
#define size 10
typedef char *string;
typedef struct { int x; double y; char name[8]; } Point;
struct node { int value; struct node *next; };
enum colour { RED, GREEN };

static int strlen(const char *s) { int n = 0; while (s[n]) n++; return n; }
int length(string s) { return strlen(s); }
float mean(const float values[], size_t n) {
    float sum = 0;
    for (size_t i = 0; i < n; i++) sum += values[i];
    return sum / n;
}
void divide(long a, long b, long *q, short *r) { *q = a / b; *r = a % b; }
void twice(char *out, const char *in) {
    while (*in) { *out++ = *in; *out++ = *in++; }
    *out = 0;
}
void flip(int rows, int columns, int m[rows][columns]) { m[1][0] = m[0][2]; }
int corner(int m[][N]) { return m[1][1]; }
unsigned long long most(unsigned long long n) { return n + 1; }
int is_odd(int n) { return n % 2 * 8; }
bool is_red(enum colour c) { return c == RED; }
char last(char *words[], uint8_t n) { return words[n - 1][0]; }
Point moved(Point p) { p.x++; p.y /= 2; return p; }
int sum(const struct node *n) { return n ? n->value + sum(n->next) : 0; }
struct node *push(struct node *n, int value) {
    struct node *made = malloc(sizeof *made);
    made->value = value, made->next = n;
    return made;
}
int *range(int n, int *count) {
    int *made = malloc(n * sizeof *made);
    for (*count = 0; *count < n; ++*count) made[*count] = *count;
    return made;
}
const char *nothing(void) { return NULL; }
"""
CALLS = [
    '{function: length, args: ["a\\"b\\n"], returns: 4}',
    "{function: mean, args: [[0.1, 0.2, 3], 3], returns: 1.1}",
    "{function: divide, args: {a: -7000000001, b: 7, q: 0, r: 0}, returns: null,"
    " after: {a: -7000000001, b: 7, q: -1000000000, r: -1}}",
    '{function: twice, args: {out: "", in: abc}, returns: null, after: {out: aabbcc, in: abc}}',
    "{function: flip, args: {r: 2, c: 3, m: [[1, 2, 3], [4, 5, 6]]}, returns: null,"
    " after: {r: 2, c: 3, m: [[1, 2, 3], [3, 5, 6]]}}",
    "{function: corner, args: [[[1, 2], [3, 4]]], returns: 4}",
    "{function: most, args: [18446744073709551614], returns: 18446744073709551615}",
    "{function: is_odd, examples: [{args: [3], returns: true}, {args: [2], returns: false}]}",
    "{function: is_red, args: [1], returns: false}",
    "{function: last, args: [[ab, cd], 2], returns: c}",
    '{function: moved, args: [{x: 1, "y": 3, name: ab}], returns: {x: 2, "y": 1.5, name: ab}}',
    "{function: sum, args: [{value: 1, next: {value: 2, next: null}}], returns: 3}",
    "{function: push, args: [null, 5], returns: {value: 5, next: null}}",
    "{function: range, args: {to: 3, count: 0}, length: count, returns: [0, 1, 2]}",
    "{function: nothing, returns: null}",
]


def cases(calls, more=""):
    return "".join(
        f"- {{name: c{n}, points: 1, call: {call[:-1]}{more}}}}}\n" for n, call in enumerate(calls)
    )


def graded(folder, text, program, **options):
    return trying(folder, text, program, language="c", **options)


def io(stdout, stdin="", more=""):
    given = f"stdin: {json.dumps(stdin)}, stdout: {json.dumps(stdout)}{more}"
    return f"- {{name: run, points: 1, io: {{{given}}}}}\n"


@pytest.mark.parametrize("compiler", ["gcc", "clang"])
def test_arguments_take_their_declared_types_and_no_main_is_needed(tmp_path, compiler):
    head = "format: 1\nlanguage: c\nsubmission: {file: p.c}\ncases:\n"
    write(tmp_path, {"a.yaml": head + cases(CALLS), "work/p.c": FUNCTIONS})
    ran = run_grader("work", "-a", "a.yaml", cwd=tmp_path, env={"CC": compiler})
    assert f"Score: {len(CALLS)}/{len(CALLS)}" in ran.said


def test_what_a_call_hands_back_is_no_leak(tmp_path):
    grade = graded(tmp_path, cases(CALLS[-5:], ", sanitize: leaks"), FUNCTIONS)
    assert grade.full_marks, report(grade)


def test_each_wrong_function_fails_alone(tmp_path):
    program = (
        FUNCTIONS.replace("*r = a % b", "*r = b % a")
        .replace("int corner(int m[][N]) { return m[1][1]; }", "int corner(int m) { return m; }")
        .replace("is_red", "isred")
    )
    grade = graded(tmp_path, cases(CALLS), program)
    said = report(grade)
    assert grade.score == len(CALLS) - 3
    assert "divide left its argument 4 (r) wrong. called divide(-7000000001, 7, 0, 0)" in said
    assert "corner cannot be called as corner(array<array<int>>)" in said
    assert "at p.c, line 24 int corner(int m)" in said
    assert "no function named is_red. You have one named isred" in said


def test_a_null_pointer_passes_for_no_items_and_for_nothing_else(tmp_path):
    calls = [f"{{function: f, args: [{n}], length: {n}, returns: {[0] * n}}}" for n in (0, 1)]
    grade = graded(tmp_path, cases(calls), "int *f(int n) { return 0; }")
    assert [result.failed for result in grade.results] == [False, True]
    assert "f returned nothing, or null." in report(grade)


def test_a_warning_stands_only_beside_calls_that_can_come_to_it(tmp_path):
    program = "int f(int n) { int t; while (n--) t += n; return t; }\nint g(int n) { return n; }\n"
    grade = graded(tmp_path, cases(["{function: g, args: [1], returns: 2}"]), program)
    assert "before it is given a value" not in report(grade)


def test_a_repair_that_reads_outside_an_array_is_refused(tmp_path):
    program = (
        "#include <string.h>\nvoid back(const char *s, char *out) {\n"
        "for (int i = strlen(s) - 1; i >= 0; i--)\n*out++ = s[i];\n}\n"
    )
    call = "{function: back, args: {s: ab, out: xxxx}, returns: null, after: {s: ab, out: ba}}"
    grade = graded(tmp_path, cases([call]), program)
    assert (grade.score, grade.diagnosis.repaired) == (0, None)


def test_a_pointer_of_unknown_length_is_the_authors_error(tmp_path):
    head = "format: 1\nlanguage: c\nsubmission: {file: p.c}\nreference: p.c\ncases:\n"
    write(tmp_path, {"a.yaml": head + cases(["{function: range, args: [3, 0]}"]), "p.c": FUNCTIONS})
    ran = run_grader("p.c", "-a", "a.yaml", cwd=tmp_path)
    assert ran.status == 2
    assert "Say with length how many items it points at." in ran.said


def test_values_of_every_number_type_come_back_as_they_went(tmp_path):
    chance = random.Random(14)
    bits = {"signed char": 8, "short": 16, "int": 32, "long long": 64}
    ranges = {name: (-(1 << n - 1), 1 << n - 1) for name, n in bits.items()}
    ranges |= {f"uint{n}_t": (0, 1 << n) for n in bits.values()}
    program, calls = "#include <stdint.h>\n", []
    for number, (name, (low, high)) in enumerate(ranges.items()):
        program += f"{name} f{number}({name} x[]) {{ return x[1]; }}\n"
        values = [low, high - 1, *(chance.randrange(low, high) for _ in range(20))]
        examples = [{"args": [[0, value]], "returns": value} for value in values]
        calls.append(json.dumps({"function": f"f{number}", "examples": examples}))
    assert graded(tmp_path, cases(calls), program).full_marks


def test_declarations_are_read_from_any_text_without_an_error():
    chance, words = random.Random(3), FUNCTIONS.replace("(", " ( ").replace(";", " ; ").split()
    for _ in range(300):
        declared = Declarations(" ".join(chance.choices(words, k=60)))
        assert all(declared.function(name) for name in declared.names)


CRASHES = {
    "int *p = 0;\n*p = 1;": "segmentation fault",
    'int n = 0;\nscanf("%d", n);': "segmentation fault",
    'int n = 0, m = 5;\nprintf("%d", m / n);': "division or a remainder by zero",
    'char *s = "ab";\ns[0] = 1;': "segmentation fault",
    "char *s = malloc(4); free(s);\nfree(s);": "It aborted",
    "int n = 0;\nassert(n);": "An assert in your program was false",
}
HEAD = "#include <assert.h>\n#include <stdio.h>\n#include <stdlib.h>\nint main(void) {\n"


@pytest.mark.parametrize(("body", "words"), CRASHES.items())
def test_a_crash_names_its_line(tmp_path, body, words):
    said = report(graded(tmp_path, io("1\n", "7\n"), f"{HEAD}{body}\n}}\n"))
    assert words in said
    assert "at p.c, line 6" in said


def test_a_crash_that_depends_on_a_variable_without_a_value_names_its_line(tmp_path):
    program = (
        "void dirty(void) { int a[9], n; for (n = 0; n < 9; n++) a[n] = 1 << 30; }\n"
        "int last(void) { int length; char text[9] = {0};\nreturn text[length]; }\n"
        "int main(void) { dirty(); return last(); }\n"
    )
    assert "at p.c, line 3" in report(graded(tmp_path, io("1\n"), program))


def test_a_crash_in_a_dialogue_a_script_and_a_call_names_its_line(tmp_path):
    program = f"{HEAD}int f(int); return f(getchar());\n}}\nint f(int n) {{\nreturn *(int *)0; }}\n"
    text = (
        "- {name: a, points: 1, session: [{send: x}, {expect: ok}]}\n"
        "- {name: b, points: 1, script: 's.py:play'}\n"
        "- {name: c, points: 1, call: {function: f, args: [1], returns: 1}}\n"
    )
    script = "def play(child):\n    child.sendline('x')\n    child.expect('ok')\n"
    grade = graded(tmp_path, text, program, files={"s.py": script})
    assert [result.finding.places[0].line for result in grade.results] == [8, 8, 8]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (
            'int sum, n; while (scanf("%d", &n) == 1)\nsum += n; printf("%d", sum);',
            "sum may be read before it is given a value",
        ),
        ('int n;\nprintf("%d", n - n + (n & 0)); if (n) putchar(0);', "n is read before"),
        ('double x = 2;\nprintf("%d", x);', "a % in this format does not fit its argument"),
        ('int n = getchar();\nif (n = 0) puts("1");', "this condition assigns with ="),
    ],
)
def test_a_warning_that_explains_a_wrong_answer_is_shown(tmp_path, body, words):
    said = report(graded(tmp_path, io("-123456\n", "7 8\n"), f"{HEAD}{body}\n}}\n"))
    assert words in said
    assert "warning p.c, line" in said


@pytest.mark.parametrize("language", ["c", "cpp"])
def test_a_leak_fails_only_where_it_is_asked_about(tmp_path, language):
    program = (
        f"{HEAD}int f(int); char *s = (char *)malloc(12);\n"
        'printf("%d\\n", f(1)); if (getchar() < 0) free(s);\nreturn 0; }\n'
        "int f(int n) { void *p = calloc(n, 1);\nif (n < 2) free(p); return n; }\n"
    )
    text = (
        io("1\n", "x", ", sanitize: true").replace("run", "not asked")
        + io("1\n", "", ", sanitize: leaks").replace("run", "freed")
        + io("1\n", "x", ", sanitize: leaks")
        + cases(
            ["{function: f, examples: [{args: [1], returns: 1}, {args: [3], returns: 3}]}"],
            ", sanitize: leaks",
        )
    )
    grade = trying(tmp_path, text, program, language=language)
    assert [result.failed for result in grade.results] == [False, False, True, True]
    said = report(grade)
    assert "It allocated 12 bytes that it never freed." in said
    assert f"at p.{language}, line 5" in said
    assert "It allocated 3 bytes that it never freed." in said
    assert f"called f(3) at p.{language}, line 8" in said


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ('std::stoi("x");', "A text that is not a number"),
        ('std::stoi("99999999999");', "too large for its type"),
        ("std::vector<int>().at(0);", "past the end of a string or a vector"),
        ("std::vector<int> v(n - 1);", "a size that is below 0"),
        ("std::string s((char *)0);", "from a null pointer"),
    ],
)
def test_an_exception_of_cpp_is_in_plain_words(tmp_path, line, words):
    program = f"#include <string>\n#include <vector>\nint main() {{ int n = 0;\n{line}\n}}\n"
    said = report(trying(tmp_path, io("1"), program, language="cpp"))
    assert words in said
    assert "at p.cpp, line 4" in said


ERRORS = {
    "int n = 1\nreturn n;": "A semicolon is probably missing",
    "return m;": "A name is not known here",
    'prinft("a");\nreturn 0;': "A function is called before it is declared",
    "int n;\nreturn 0;": "declared and never used",
    "return 0; // done": "has no // comments",
    'puts(""); int n = 0; return n;': "declared at its top",
    "for (int i = 0; i < 1; i++); return 0;": "cannot be declared inside for",
    'int n = 0; scanf("%d", n); return 0;': "put & before its name",
    'printf("%d", 1.5); return 0;': "does not fit the type of its argument",
    'puts("a");': "can reach its end without returning",
    "if (1) { return 0;": "A closing brace is probably missing",
    'return getchar() == "a";': "'single quotes'",
}


@pytest.mark.parametrize(("body", "words"), ERRORS.items())
def test_compile_errors_under_a_courses_flags_are_in_plain_words(tmp_path, body, words):
    top = "build: {standard: c90, flags: [-Wall, -Wextra, -Werror, -pedantic]}"
    said = report(graded(tmp_path, io(""), f"{HEAD}{body}\n}}\n", top=top))
    assert words in said
    assert "at p.c, line" in said


def test_an_undefined_function_gets_a_line(tmp_path):
    said = report(graded(tmp_path, io(""), f'{HEAD}/* prinft */\nprinft("a");\n}}\n'))
    assert "never defined" in said
    assert "at p.c, line 6" in said


def test_rules_read_c_whose_names_are_keywords_of_cpp(tmp_path):
    program = f"{HEAD}int new = 1, class = 2; goto end; end: return new - class;\n}}\n"
    text = (
        "- {name: a, points: 1, rule: {forbid: [goto]}}\n"
        "- {name: b, points: 1, rule: {forbid: [new, printf]}}\n"
    )
    grade = graded(tmp_path, text, program)
    assert [result.failed for result in grade.results] == [True, False]
    assert "p.c, line 5: uses goto" in report(grade)


def test_cpp_takes_pointers_and_references_as_declared(tmp_path):
    program = """
        #include <cstring>
        #include <vector>
        void f(size_t &n, float *x, long a[], char *s, int m[][3], std::vector<float> &v, char &c) {
            n++, *x /= 2, a[1] = 5000000000, strcat(s, "and more than a short string holds");
            m[1][0] = 9, v.push_back(1.5), c++;
        }
    """
    given = 'n: 1, x: 3, a: [1, 2], s: "", m: [[1, 2], [3, 4]], v: [1], c: a'
    left = (
        "n: 2, x: 1.5, a: [1, 5000000000], s: and more than a short string holds, "
        "m: [[1, 2], [9, 4]], v: [1, 1.5], c: b"
    )
    call = f"{{function: f, args: {{{given}}}, returns: null, after: {{{left}}}}}"
    grade = trying(
        tmp_path,
        cases([call.replace("n: 1", '"n": 1').replace("n: 2", '"n": 2')]),
        program,
        language="cpp",
    )
    assert grade.full_marks, report(grade)
