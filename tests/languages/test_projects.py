"""The author's own files, flags and standard at build time, and an IDE's folder as an upload."""

import zipfile

import pytest
from helpers import ROOT, run_grader, write

pytestmark = pytest.mark.slow

SAYS_7 = '- {name: run, points: 1, io: {stdout: "7\\n"}}\n'


def grade(folder, top, files, cases=SAYS_7):
    write(folder, {"a.yaml": f"format: 1\n{top}\ncases:\n{cases}", **files})
    return run_grader("work", "-a", "a.yaml", cwd=folder)


DRIVER = {
    "driver.c": '#include <stdio.h>\n#include "add.h"\nint main() { printf("%d", add(3, K)); }',
    "add.h": "#define K 4\nint add(int, int);\n",
}
FORGED = '#include <stdio.h>\nint main() { puts("7"); }\n'


@pytest.mark.parametrize("language", ["c", "cpp"])
@pytest.mark.parametrize(("sign", "score"), [("+", "1/1"), ("-", "0/1")])
def test_a_driver_and_a_header_win_over_the_students_copies(tmp_path, language, sign, score):
    own = f'#include "../include/add.h"\n{FORGED}int add(int a, int b) {{ return a {sign} b; }}\n'
    files = {**DRIVER, "work/src/add.c": own, "work/Driver.c": FORGED}
    files = {name.replace(".c", f".{language}"): text for name, text in files.items()}
    files["work/include/add.h"] = "#define K -4\n#error the student's copy\n"
    top = f"language: {language}\nsubmission: {{file: add.{language}}}\n"
    top += f"build: {{files: [driver.{language}, add.h]}}"
    rule = "- {name: rule, deduct: 1, rule: {forbid: [printf]}}\n"
    assert f"Score: {score}" in grade(tmp_path, top, files, SAYS_7 + rule).said


def test_a_java_driver_and_interface_join_the_students_package(tmp_path):
    files = {
        "Shape.java": "interface Shape { int area(); }",
        "Driver.java": "public class Driver { public static void main(String[] a) {"
        " Shape s = new Box(); System.out.println(s.area()); } }",
        "work/Box.java": "package lab;\nclass Box implements Shape {"
        " public int area() { return 7; } }",
        "work/Shape.java": "package lab; class Shape { not Java }",
    }
    top = "language: java\nsubmission: {file: Box.java}\nbuild: {files: [Shape.java, Driver.java]}"
    assert "Score: 1/1" in grade(tmp_path, top, files).said
    said = grade(tmp_path, top, {"work/Box.java": "class Box implements Shape {}"}).said
    assert "A method that the interface or the parent class asks for is missing" in said


def test_a_makefile_cannot_be_replaced(tmp_path):
    forged = "all:\n\techo 'echo 7' > p\n"
    files = {**DRIVER, "Makefile": "p:\n\tgcc driver.c add.c -o p\n"}
    files |= {"work/Makefile": forged, "work/GNUmakefile": forged}
    top = "language: {build: make, run: sh -c ./p}\nsubmission: {file: add.c, helpers: ['*']}\n"
    top += "build: {files: [Makefile, driver.c, add.h]}"
    for sign, score in (("+", "1/1"), ("*", "0/1")):
        files["work/add.c"] = f"int add(int a, int b) {{ return a {sign} b; }}\n"
        assert f"Score: {score}" in grade(tmp_path, top, files).said


@pytest.mark.parametrize("build", ["gcc {files} -o p", "sh -c 'gcc {files} -o p'"])
def test_files_stands_for_every_source_whatever_its_name(tmp_path, build):
    files = {
        "work/main.c": '#include <stdio.h>\nint a(), b();\nint main() { printf("%d", a() + b()); }',
        "work/-o x;$(exit).c": "int a() { return 3; }",
        "work/b.c": "int b() { return 4; }",
    }
    top = f'language: {{build: "{build}", run: ./p}}\nsubmission: {{file: "*.c"}}'
    assert "Score: 1/1" in grade(tmp_path, top, files).said


@pytest.mark.parametrize(
    ("language", "standard", "newer"),
    [
        ("c", "c90", "for (int i = 0; i < 1; i++) {}"),
        ("cpp", "c++11", "auto f = [](auto) {}; f(1);"),
    ],
)
def test_calls_work_under_a_strict_old_standard(tmp_path, language, standard, newer):
    top = f"language: {language}\nsubmission: {{file: p.{language}}}\n"
    top += f"build: {{standard: {standard}, flags: [-Wall, -Werror, -pedantic-errors, -DK=4]}}"
    call = "- {name: c, points: 1, call: {function: add, args: [3], returns: 7, sanitize: leaks}}\n"
    for body, words in (("", "Score: 1/1"), (newer, "does not compile")):
        files = {f"work/p.{language}": f"int add(int a) {{ {body} return a + K; }}\n"}
        assert words in grade(tmp_path, top, files, call).said


def test_javas_standard(tmp_path):
    text = (
        "class Main { public static void main(String[] a) { var n = 7; System.out.println(n); } }"
    )
    top = "language: java\nsubmission: {file: Main.java}\nbuild: {standard: %d}"
    assert "does not compile" in grade(tmp_path, top % 8, {"work/Main.java": text}).said
    assert "Score: 1/1" in grade(tmp_path, top % 11, {}).said
    too_new = grade(tmp_path, top % 99, {})
    assert too_new.status == 2
    assert "This assignment needs Java 99" in too_new.said


@pytest.mark.parametrize(
    ("top", "words"),
    [
        ("language: python\nbuild: {flags: [-O]}", "build is only for cpp, c, java and commands"),
        ("language: c\nbuild: {standard: c++11}", "c++11 is no standard of C"),
        ("language: c\nbuild: {flags: [-Wall -O2]}", "Give one to an item"),
        ("language: c\nbuild: {flags: [-fnonsense]}", "with this assignment's flags"),
        ("language: c\nbuild: {files: [gone.h]}", "gone.h"),
        ("language: {run: sh}\nbuild: {flags: [-x]}", "the language's own build command"),
    ],
)
def test_a_bad_build_is_the_authors_error(tmp_path, top, words):
    ran = grade(tmp_path, f"{top}\nsubmission: {{file: p.c}}", {"work/p.c": FORGED})
    assert ran.status == 2
    assert words in ran.said


MAIN = """package edu.lab;
import edu.util.Numbers;
public class Main {
    public static void main(String[] a) throws Exception {
        String text = java.nio.file.Files.readString(java.nio.file.Path.of("three.txt"));
        System.out.println(Numbers.four() + Integer.parseInt(text));
    }
}"""
NUMBERS = "package edu.util; public class Numbers { public static int four() { return 4; } }"


def java_project(sources):
    return {
        f"{sources}/edu/lab/Main.java": MAIN,
        f"{sources}/edu/util/Numbers.java": NUMBERS,
        f"{sources}/edu/util/Draft.java": "package edu.util; class Draft { int unfinished( }",
        "three.txt": "3",
    }


PROJECTS = {
    "IntelliJ": {
        **java_project("src"),
        ".idea/misc.xml": "<project/>",
        "lab.iml": "<module/>",
        "out/production/lab/edu/lab/Main.class": "stale",
        "test/MainTest.java": "import org.junit.Test; class MainTest { @Test void a() {} }",
    },
    "Eclipse": {
        **java_project("src"),
        ".classpath": "<classpath/>",
        "src/module-info.java": "module lab { requires junit; }",
        "bin/edu/lab/Main.class": "stale",
    },
    "Maven": {**java_project("src/main/java"), "pom.xml": "<project/>"},
    "a second download": {
        "Main (1).java": "public class Main { public static void main(String[] a) {"
        " System.out.println(7); } }"
    },
    "CLion": {
        "main.c": '#include <stdio.h>\n#include "k.h"\nint main() { printf("%d\\n", k()); }',
        "k.h": "int k(void);",
        "k.c": "int k(void) { return 7; }",
        "CMakeLists.txt": "project(lab C)",
        "cmake-build-debug/CMakeFiles/3.28/CompilerIdC/CMakeCCompilerId.c": "int main() {}",
    },
}


@pytest.mark.parametrize("name", PROJECTS)
def test_an_ides_folder_is_an_upload(tmp_path, name):
    language = "c" if name == "CLion" else "java"
    (tmp_path / "work").mkdir()
    with zipfile.ZipFile(tmp_path / "work/lab.zip", "w") as packed:
        for path, text in PROJECTS[name].items():
            packed.writestr(f"lab/{path}", text)
    top = f'language: {language}\nsubmission: {{file: "*.{language}"}}'
    assert "Score: 1/1" in grade(tmp_path, top, {}).said


@pytest.mark.parametrize("name", ["filter-c", "filter-java"])
def test_the_filters_cases_serve_c_and_java_and_leave_no_mutant(tmp_path, name):
    ran = run_grader(
        "verify", ROOT / "tests/fixtures" / name, "--mutate", cwd=tmp_path, timeout=1800
    )
    assert ran.status == 0, ran.said
    assert "100/100" in ran.said


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("twice.c", "long twice(long n) { return 2 * n; }\n"),
        ("Twice.java", "public class Twice { static int twice(int[] n) { return 2 * n.length; } }"),
    ],
)
def test_new_a_kit_and_a_bundle(tmp_path, file, text):
    write(tmp_path, {file: text, f"wrong/{file}": text.replace("2 *", "3 *")})
    assert "2 starter cases" in run_grader("new", file, "--out", "a", cwd=tmp_path).said
    assert run_grader("kit", "./a", "--out", "kit.zip", cwd=tmp_path).status == 0
    zipfile.ZipFile(tmp_path / "kit.zip").extractall(tmp_path / "kit")
    (script,) = (tmp_path / "kit").rglob("run_grader.py")
    assert "Score: 2/2" in run_grader(file, cwd=tmp_path, script=script).said
    assert "twice returned the wrong value" in run_grader("wrong", cwd=tmp_path, script=script).said
    assert run_grader("bundle", "./a", "--out", "b.zip", cwd=tmp_path).status == 0
    setup = zipfile.ZipFile(tmp_path / "b.zip").read("setup.sh").decode()
    assert ("gcc libc6-dev" if file == "twice.c" else "openjdk-17-jdk-headless") in setup


@pytest.mark.parametrize(
    "message", ["runtime error: bad input", "Caught an exception of type invalid_argument"]
)
def test_a_programs_own_error_message_is_no_crash(tmp_path, message):
    program = f'#include <cstdio>\nint main() {{ fputs("{message}\\n", stderr); return 1; }}'
    case = '- {name: refuses, points: 1, io: {stdout: "", exit_status: 1}}\n'
    top = "language: cpp\nsubmission: {file: main.cpp}"
    assert grade(tmp_path, top, {"work/main.cpp": program}, case).score == 1


@pytest.mark.parametrize("name", ["part-1.c", "part (2).c"])
def test_a_helper_that_is_named_like_a_copy_is_built_once(tmp_path, name):
    main = '#include <stdio.h>\nint seven(void);\nint main() { printf("%d\\n", seven()); }'
    files = {"work/main.c": main, f"work/{name}": "int seven(void) { return 7; }"}
    assert grade(tmp_path, "language: c\nsubmission: {file: main.c}", files).score == 1
