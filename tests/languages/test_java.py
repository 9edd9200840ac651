"""Java: calls, objects, exceptions, compile errors, rules and JUnit."""

import pytest
from helpers import run_grader, write
from in_process import report, trying

from grader.languages.java import meanings

pytestmark = pytest.mark.slow

LIBRARY = """
import java.util.*;
enum Colour { RED, GREEN }
class Point {
    int x, y;
    Point(int x, int y) { this.x = x; this.y = y; }
}
class Account {
    private static int opened;
    private long balance;
    Account(long balance) { this.balance = balance; opened++; }
    void withdraw(int amount) {
        if (amount > balance) throw new IllegalStateException("too little");
        balance -= amount;
    }
    static int opened() { return opened; }
    public String toString() { return "$" + balance; }
}
public class Main {
    static String kind(int n) { return "int"; }
    static String kind(double n) { return "double"; }
    static String kind(String n) { return "text"; }
    private static float third(float x) { return x / 3; }
    static void sort(int[] items) { Arrays.sort(items); }
    static List<Long> doubled(List<Long> items) { items.replaceAll(n -> 2 * n); return items; }
    static Map<Character, Integer> counts(char[] text) {
        Map<Character, Integer> found = new HashMap<>();
        for (char c : text) found.merge(c, 1, Integer::sum);
        return found;
    }
    static Set<String> keys(Map<String, double[]> map) { return map.keySet(); }
    static Point mirror(Point p) { return new Point(p.y, p.x); }
    static Colour next(Colour c) { return Colour.values()[1 - c.ordinal()]; }
    static int parse(String s) { return Integer.parseInt(s); }
    static int sum(int... all) { return Arrays.stream(all).sum(); }
    boolean isEmpty(String s) { return s == null; }
    static void greet(String name) { System.out.println("\\u2665 " + name); }
}
"""
CALLS = [
    "{function: kind, examples: [{args: [1], returns: int}, {args: [1.5], returns: double},"
    ' {args: ["\\\\n\\u0001"], returns: text}]}',
    "{function: third, args: [1], returns: 0.3333333}",
    "{function: sort, args: {items: [3, 1]}, returns: null, after: {items: [1, 3]}}",
    "{function: doubled, args: [[1, 3000000000]], returns: [2, 6000000000]}",
    "{function: counts, args: [aba], returns: {b: 1, a: 2}}",
    "{function: keys, args: [{a: [1], b: []}], returns: {$set: [b, a]}}",
    '{function: mirror, args: [[1, 2]], returns: {$object: Point, fields: {x: 2, "y": 1}}}',
    "{function: next, args: [RED], returns: {$enum: Colour.GREEN}}",
    "{function: parse, args: [x], raises: IllegalArgumentException}",
    "{function: sum, args: [1, 2, 3], returns: 6}",
    "{function: isEmpty, args: [null], returns: true}",
    '{function: greet, args: [Ada], prints: "\u2665 Ada\\n"}',
    "{function: Account, args: [10], then: [{method: withdraw, args: [3]},"
    " {attribute: balance, returns: 7}, {method: toString, returns: $7},"
    " {method: withdraw, args: [8], raises: {type: IllegalStateException, message: too little}}]}",
    "{function: Account.opened, returns: 0}",
]
CASES = "".join(f"- {{name: c{n}, points: 1, call: {call}}}\n" for n, call in enumerate(CALLS))
SUM = '- {name: run, points: 1, io: {stdin: "3\\n4\\n", stdout: "7\\n"}}\n'


def graded(folder, text, program, **options):
    return trying(folder, text, program, language="java", **options)


def main(body, before=""):
    return (
        f"{before}import java.util.*;\npublic class Main {{\n"
        f"public static void main(String[] args) {{\n{body}\n}}\n}}\n"
    )


ADDS = "Scanner s = new Scanner(System.in); System.out.println(s.nextInt() + s.nextInt());"


def test_arguments_take_their_declared_types_and_nothing_static_survives(tmp_path):
    grade = graded(tmp_path, CASES, LIBRARY)
    assert grade.score == len(CALLS), report(grade)


def test_each_wrong_method_fails_alone(tmp_path):
    program = (
        LIBRARY.replace("void withdraw", "void withDraw")
        .replace(
            "int parse(String s) { return Integer.parseInt(s)", "int parse(int s) { return (s)"
        )
        .replace("1 - c.ordinal()", "2")
        .replace("float third", "float thrid")
    )
    grade = graded(tmp_path, CASES, program)
    said = report(grade)
    assert grade.score == len(CALLS) - 4
    assert "no function named withdraw. You have one named withDraw" in said
    assert "no function named third. You have one named thrid" in said
    assert "parse cannot be called as parse(String)" in said
    assert "An index was outside an array" in said
    assert "at Main.java, line 32, in next" in said


def test_void_before_a_constructor(tmp_path):
    text = "- {name: a, points: 1, call: {function: Main, args: [-1], raises: Error}}\n"
    program = "class Main {\npublic void Main(int n) { throw new Error(); } }"
    grade = graded(tmp_path, text, program)
    assert grade.score == 0
    assert "line 2: with void before it, this is a method and not a constructor" in report(grade)


def test_new_takes_no_class_that_the_solution_does_not_name(tmp_path):
    write(tmp_path, {"Main.java": main(ADDS), "s/A.java": "class A {}", "B.java": "class B {}"})
    assert run_grader("new", "Main.java", "--out", "a", cwd=tmp_path).status == 0
    assert [each.name for each in (tmp_path / "a/reference").iterdir()] == ["Main.java"]


def test_a_package_line_is_no_fault(tmp_path):
    assert graded(tmp_path, SUM, main(ADDS, "package lab1;\n")).full_marks


def test_a_dialogue_is_played_and_its_crash_has_a_line(tmp_path):
    text = (
        "- {name: a, points: 1, session: [{send: '3'}, {send: '4'}, {expect: '7'}, {end: true}]}\n"
    )
    grade = graded(tmp_path, text + text.replace("a,", "b,").replace("'4'", "x"), main(ADDS))
    assert [result.failed for result in grade.results] == [False, True]
    assert "A Scanner was asked for a number" in report(grade)
    assert "at Main.java, line 4, in main" in report(grade)


EXCEPTIONS = {
    "ArithmeticException": "int n = 1 / args.length;",
    "ArrayIndexOutOfBoundsException": "String t = args[0];",
    "ClassCastException": 'Object o = "a"; Integer n = (Integer) o;',
    "ConcurrentModificationException": "List<Integer> l = new ArrayList<>(List.of(1, 2, 3));"
    " for (Integer n : l) l.remove(n);",
    "IllegalFormatConversionException": 'String.format("%d", 1.5);',
    "IndexOutOfBoundsException": "new ArrayList<Integer>().get(0);",
    "NoSuchElementException": "s.next();",
    "NullPointerException": "s = null; s.next();",
    "NumberFormatException": 'Integer.parseInt("x");',
    "StringIndexOutOfBoundsException": '"a".charAt(1);',
}


@pytest.mark.parametrize(("kind", "line"), EXCEPTIONS.items())
def test_the_right_answer_and_then_an_exception_fails(tmp_path, kind, line):
    grade = graded(tmp_path, SUM, main(f"{ADDS}\n{{ {line} }}"))
    assert grade.score == 0
    assert f"It crashed with {kind}. {meanings.EXCEPTIONS[kind]}" in report(grade)
    assert "at Main.java, line 5, in main" in report(grade)


def test_a_trace_that_the_program_prints_itself_is_no_crash(tmp_path):
    assert graded(tmp_path, SUM, main(f"{ADDS} new Error().printStackTrace();")).full_marks


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("main(args);", "A method kept calling itself"),
        ("long[] all = new long[100_000_000];", "more memory than is allowed"),
        (
            "int a = new Scanner(System.in).nextInt();\nint b = new Scanner(System.in).nextInt();",
            "It makes a second Scanner on System.in.",
        ),
        ('if (new Scanner(System.in).next() == "3") System.out.println(7);', "use equals"),
    ],
)
def test_other_slips_at_run_time(tmp_path, body, words):
    assert words in report(graded(tmp_path, SUM, main(body)))


ERRORS = {
    "int n = 1": "A semicolon is probably missing",
    "n = 1;": "A name is not known here",
    "string s;": "A class is not known here",
    '"a".size();': "There is no method of that name",
    'int n = "a";': "does not have the type that is needed",
    "int n = 1.5;": "A number does not fit the type",
    "int n; n++;": "may be read before it is given a value",
    "if (true) {": "A closing brace is probably missing",
    "toString();": "uses something that belongs to an object",
    "} int f() {": "can reach its end without returning",
    'new Scanner(new java.io.File("a"));': "neither caught nor declared",
}


@pytest.mark.parametrize(("body", "words"), ERRORS.items())
def test_compile_errors_are_in_plain_words(tmp_path, body, words):
    said = report(graded(tmp_path, SUM, main(body)))
    assert words in said
    assert "at Main.java, line" in said


def test_a_class_that_does_not_match_its_file(tmp_path):
    said = report(graded(tmp_path, SUM, main(ADDS).replace("Main", "Lab")))
    assert "A public class must have the name of its file." in said
    assert "at Main.java, line 2" in said


def test_no_main(tmp_path):
    said = report(graded(tmp_path, SUM, main(ADDS).replace("void main", "void Main")))
    assert "There is no function named main." in said
    assert "public static void main(String[] args)" in said


RULES = {
    "{forbid: [sort]}": True,
    "{forbid: [Arrays.sort]}": True,
    "{forbid: [while]}": True,
    "{forbid: [for, max, list]}": False,
    "{no_containers: true}": True,
    "{only_classes: [String, System, Arrays, ArrayList]}": False,
    "{only_classes: [String, System, Arrays]}": True,
    "{calls: {main: [max]}}": False,
    "{calls: {main: [sort]}}": True,
    "{goes_through: {function: max, returns: int, parameters: [int, int]}}": True,
    "{comments: [max]}": False,
    "{comments: [sort]}": True,
    "{min_functions: {count: 3}}": False,
    "{max_function_lines: {count: 2}}": True,
    "{first_function: main}": False,
    "{starts_with: {main: ['max(1,2);']}}": False,
}
RULED = """
import java.util.*;
public class Main {
    public static void main(String[] args) {
        max(1, 2);
        if (false) sort(null);
        System.out.println("for");
    }
    /** The larger. */
    static int max(int a, int b) { return a > b ? a : b; }
    static void sort(int[] list) { Arrays.\\u0073ort(list); while (list == null) new ArrayList(); }
}
"""


def test_rules(tmp_path):
    text = "".join(f"- {{name: r{n}, points: 1, rule: {rule}}}\n" for n, rule in enumerate(RULES))
    grade = graded(tmp_path, text, RULED)
    assert dict(zip(RULES, (result.failed for result in grade.results), strict=True)) == RULES
    assert "Main.java, line 10: uses sort" in report(grade)


SUITE = """
import static org.junit.jupiter.api.Assertions.*;
import org.junit.jupiter.api.*;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MainTest {
    @Test void countsOnce() { assertEquals(1, Main.count()); }
    @Test @DisplayName("Counts from the start again")
    void countsAgain() { assertEquals(1, Main.count(), "the first count"); }
    @Test void quits() { Main.quit(); }
    @Test @Disabled void skipped() { fail(); }
    @ParameterizedTest @ValueSource(ints = {2, 0})
    void divides(int n) { assertTrue(Main.divide(n) >= 0); }
    @Nested class Later {
        @Test void doubles() {
            assertEquals(4, Main.twice(2));
        }
    }
}
"""
COUNTER = """
public class Main {
    static int count;
    static int count() { return ++count; }
    static void quit() {}
    static int divide(int n) { return n == 0 ? 0 : 8 / n; }
    static int twice(int n) { return 2 * n; }
}
class Test {}
"""


def suite(folder, program, text=SUITE):
    return graded(folder, "- suite: MainTest.java\n", program, files={"MainTest.java": text})


@pytest.mark.parametrize("start", ["", "package lab1;"])
def test_each_junit_test_is_a_case_with_classes_of_its_own(tmp_path, start):
    grade = suite(tmp_path, start + COUNTER)
    assert grade.full_marks, report(grade)
    names = ["countsOnce", "Counts from the start again", "quits", "divides", "doubles"]
    assert [result.name for result in grade.results] == names


def test_each_junit_test_fails_alone(tmp_path):
    program = (
        COUNTER.replace("quit() {}", "quit() { System.exit(0); }")
        .replace("n == 0 ? 0 : ", "")
        .replace("twice", "doubled")
    )
    grade = suite(tmp_path, program)
    said = report(grade)
    assert [result.failed for result in grade.results] == [False, False, True, True, True]
    assert "It ended the whole program" in said
    assert "at Main.java, line 5, in divide" in said
    assert "The test cannot be compiled with your classes" in said
    assert "cannot find symbol: method twice(int)" in said


def test_a_failed_assertion_shows_both_values(tmp_path):
    grade = suite(tmp_path, COUNTER.replace("++count", "count++"))
    assert grade.score == 3
    assert "assertEquals(1, Main.count()); } expected 1 got 0" in report(grade)


def test_junit_4(tmp_path):
    text = (
        "import org.junit.*;\npublic class MainTest {\n"
        "@Test public void a() { Assert.assertEquals(4, Main.twice(2)); }\n"
        "@Test public void b() { Assert.assertEquals(5, Main.twice(2)); }\n}\n"
    )
    assert "expected 5 got 4" in report(grade := suite(tmp_path, COUNTER, text))
    assert grade.score == 1


def test_a_suite_in_a_package_that_the_student_lacks(tmp_path):
    said = report(suite(tmp_path, COUNTER, f"package course.lab;{SUITE}"))
    assert "Main.java has no package line and MainTest.java, which uses Main, is in package" in said


@pytest.mark.parametrize(
    ("language", "file", "command"),
    [("java", "Main.java", "default-jdk-headless"), ("c", "p.c", "gcc libc6-dev")],
)
def test_a_missing_toolchain_is_status_2_with_its_command(tmp_path, language, file, command):
    head = f"format: 1\nlanguage: {language}\nsubmission: {{file: {file}}}\ncases:\n"
    write(tmp_path, {"a.yaml": head + SUM, file: "", "bin/.keep": ""})
    bare = {"PATH": str(tmp_path / "bin"), "JAVA_HOME": "", "CC": ""}
    ran = run_grader(file, "-a", "a.yaml", cwd=tmp_path, env=bare)
    assert ran.status == 2
    assert f"sudo apt-get install {command}" in ran.said
    assert f"sudo apt-get install {command}" in run_grader("doctor", cwd=tmp_path, env=bare).said
