"""The compilers and Pythons that students have, and what each of them says."""

import os
import shutil
import subprocess
import sys
import textwrap

import pytest
from helpers import REFERENCES, ROOT, edited, run_grader, write
from in_process import words
from shipping import ship

from grader.execution.records import Run
from grader.languages import endings
from grader.languages.native import build_errors, crashes
from grader.model.source import Source

SOURCE = Source("lab.cpp", {"lab.cpp": "int main() {\n    assert(1 == 2);\n}\n"})
SAMPLES = ROOT / "student_submissions"


@pytest.mark.parametrize(
    "said",
    [
        "_program.exe: ./lab.cpp:2: int main(): Assertion `1 == 2' failed.",
        "Assertion failed: (1 == 2), function main, file lab.cpp, line 2.",
        "Assertion failed: 1 == 2, file .\\lab.cpp, line 2",
        "Assertion failed!\n\nProgram: C:\\t\\a.exe\nFile: ./lab.cpp, Line 2\n\nExpression: 1 == 2",
    ],
)
def test_a_failed_assert_has_its_line_however_it_is_worded(said):
    finding = crashes.explain(SOURCE, Run(3, None, "", said, b"", 0), "C++")
    assert words(finding).startswith("An assert in your program was false")
    assert "lab.cpp, line 2" in words(finding)


@pytest.mark.parametrize(
    ("said", "meaning"),
    [
        ("crt1.o: In function `_start':\nundefined reference to `main'", "no main function"),
        ("crtexewin.c:70: undefined reference to `WinMain@16'", "no main function"),
        ('Undefined symbols for architecture arm64:\n  "_main", referenced from:', "no main"),
        (
            'Undefined symbols for architecture arm64:\n  "run_checks()", referenced from:\n'
            "      _main in lab-3f.o\nclang: error: linker command failed with exit code 1",
            "never defined. Check that its definition matches its prototype exactly. "
            '"run_checks()"',
        ),
        ("lab.o: in function `main':\nundefined reference to `main_menu()'", "never defined"),
    ],
)
def test_a_linker_is_understood(said, meaning):
    assert meaning in words(build_errors.explain(SOURCE, said))


@pytest.mark.parametrize(
    ("status", "meaning"),
    [(0xC0000094, "division"), (0xC0000409, "aborted"), (0xC00000FD, "recursion")],
)
def test_each_crash_of_windows_has_its_own_words(status, meaning):
    assert meaning in words(endings.killed(Run(status, None, "", "", b"", 0)))


def wrapped_compiler(folder, refusal):
    """g++ as an older one would behave. It lies in a `bin`, so that the sandbox can read it."""
    file = write(folder, {"tools/bin/g++": f'#!/bin/sh\n{refusal}\nexec /usr/bin/g++ "$@"\n'})
    for path in (folder, *folder.rglob("*")):
        path.chmod(0o755)
    return {"CXX": str(file / "tools/bin/g++"), "GRADER_CACHE": str(folder / "cache")}


@pytest.mark.slow
def test_a_compiler_without_the_newest_standard_shows_the_students_own_error(tmp_path):
    env = wrapped_compiler(tmp_path, 'case "$*" in *++2b*) echo error >&2; exit 1;; esac')
    newer = ("word.find(letter) != string::npos", "!word.starts_with('!') && word.find(letter) < 9")
    write(tmp_path, {"newer/a.cpp": edited("filter", newer)})
    write(tmp_path, {"bad/a.cpp": edited("filter", ("int kept = 0;", "int kept = 0"))})
    assert run_grader("newer", cwd=tmp_path, env=env).score == 100
    assert "A semicolon is probably missing" in run_grader("bad", cwd=tmp_path, env=env).said


@pytest.mark.slow
def test_a_compiler_that_cannot_build_the_harness_is_the_machines_fault(tmp_path):
    env = wrapped_compiler(tmp_path, "grep -qs grader_harness ./*.cpp && exit 1")
    kit = ship("kit", "filter", tmp_path / "kit")
    ran = run_grader(REFERENCES["filter"], cwd=tmp_path, env=env, script=kit / "run_grader.py")
    assert (ran.status, ran.failed) == (0, [])
    assert "Not checked here." in ran.said and "Install a newer compiler with" in ran.said


@pytest.mark.slow
@pytest.mark.parametrize(
    ("folder", "score"),
    [("styles/filter-cmake-namespaces", 100), ("faulty/filter-reads-guess-minus-one", 98)],
)
def test_clang_with_its_own_library(tmp_path, folder, score):
    work = shutil.copytree(SAMPLES / folder, tmp_path / "work")
    for file in work.rglob("*.cpp"):
        file.write_text("#include <bits/stdc++.h>\n" + file.read_text())
    assert run_grader(work, cwd=tmp_path, env={"CXX": "clang++ -stdlib=libc++"}).score == score


def test_a_python_built_without_two_calls_still_grades(tmp_path):
    launcher = f"""
        import os, runpy, sys
        del os.memfd_create
        spawn = os.posix_spawn
        def without_setsid(*arguments, setsid=False, **rest):
            assert not setsid
            return spawn(*arguments, **rest)
        os.posix_spawn = without_setsid
        sys.path.insert(0, {str(ROOT)!r})
        runpy.run_path({str(ROOT / "run_grader.py")!r}, run_name="__main__")
    """
    script = write(tmp_path, {"start.py": launcher}) / "start.py"
    assert run_grader(REFERENCES["filter-python"], cwd=tmp_path, script=script).score == 100


@pytest.mark.parametrize("script", ["run_grader.py", "grader/packaging/templates/kit_launcher.py"])
def test_an_old_python_is_told_where_to_get_a_newer_one(script):
    code = f"import sys; sys.version_info = (3, 9, 6); exec(open({script!r}).read())"
    done = subprocess.run([sys.executable, "-c", code], cwd=ROOT, capture_output=True, text=True)
    assert done.returncode == 2 and "https://www.python.org/downloads/" in done.stderr


@pytest.fixture(scope="module")
def newest_python(tmp_path_factory):
    """conda-forge's, as the bundle installs it."""
    home = tmp_path_factory.mktemp("python")
    setup = (ROOT / "grader/packaging/templates/setup.sh").read_text()
    installer = setup.partition("<<'PYTHON'\n")[2].partition("\nPYTHON\n")[0]
    subprocess.run([sys.executable, "-c", installer, "3.14.8", home], check=True)
    return home / "python/bin/python3"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ('print(f"{"".join(["o", "k"])}")', "use the other kind of quotes"),
        ("print(f\"{'ok\\n'}\")", "cannot hold a backslash"),
        ("print(f\"{\n'ok'}\")", "must end on its line"),
        ("type Word = str; print('ok')", "3.12"),
        ("print({(1,): 'ok'}[*[1]])", "needs Python 3.11"),
        ("""print(f"{''.join(['o', f'{"k"}'])}")""", "use the other kind of quotes"),
        ("""print(f'''{"".join(['o', 'k']):{'s'}}\\n''' f"{''}")""", None),
    ],
)
def test_a_kit_points_at_a_line_that_gradescope_could_not_read(
    tmp_path, newest_python, line, reason
):
    text = """
        format: 1
        language: python
        submission: {file: p.py}
        cases: [{name: one, points: 1, io: {stdout: ok}}]
    """
    write(tmp_path, {"work/p.py": f"import sys\n{line}\n".encode()})

    def check(name, more):
        folder = write(tmp_path / name, {"assignment.yaml": textwrap.dedent(text) + more})
        command = [newest_python, ship("kit", folder, folder / "kit") / "run_grader.py", "work"]
        env = {**os.environ, "GRADER_CACHE": str(tmp_path / "cache")}
        return subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)

    old = check("old", "")
    assert old.returncode == bool(reason), old.stdout + old.stderr
    if reason:
        assert "graded with Python 3.10" in old.stdout and "p.py, line 2" in old.stdout
        assert reason in old.stdout
    assert check("new", 'python: "3.14"\n').returncode == 0
