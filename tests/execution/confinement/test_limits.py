"""Programs that use too much. Each is bounded, and passes once its limit is raised in YAML."""

import json
import os
import signal
import time

import pytest
from helpers import run_grader, write
from scene import ASSIGNMENT

pytestmark = pytest.mark.slow

TIME = "It was still running when its time ran out"
WAITING = "It sat waiting until its time ran out"
MEMORY = "It used more memory than is allowed"
PROCESSES = "It started more processes or threads than are allowed"
FILE = "It wrote a file that is larger than is allowed"
DISK = "It used more disk space, or made more files, than is allowed"
OUTPUT = "It printed more output than is allowed"

PAUSE = "import os, select\ndef pause(seconds): select.select([], [], [], seconds)\n"
SPIN = "import time\nwhile time.process_time() < 0.6: pass\n"
FORKS = PAUSE + "for _ in range({}):\n    if os.fork() == 0:\n        {}; pause(1); os._exit(0)\n"
# The program, the limit that stops it, a limit that does not, and the message.
GLUTTONS = {
    "spins": (SPIN, "cpu_seconds: 0.2", "cpu_seconds: 5", TIME),
    "spins and ignores signals": (
        "import signal\nfor s in (15, 24, 14, 2): signal.signal(s, signal.SIG_IGN)\n" + SPIN,
        *("cpu_seconds: 0.2", "cpu_seconds: 5", TIME),
    ),
    "spins in a child": (
        f"import os\nif os.fork() == 0:\n    exec({SPIN!r})\n    os._exit(0)\nos.wait()",
        *("cpu_seconds: 0.2", "cpu_seconds: 5", TIME),
    ),
    "sleeps": (PAUSE + "pause(1.5)", "wall_seconds: 0.2", "wall_seconds: 5", WAITING),
    "allocates": ('data = b"x" * (100 << 20)', "memory_mb: 64", "memory_mb: 256", MEMORY),
    "maps shared memory": (
        PAUSE + 'import mmap\nm = mmap.mmap(-1, 100 << 20)\nm[::4096] = b"x" * 25600\npause(1)',
        *("memory_mb: 64", "memory_mb: 256", MEMORY),
    ),
    "spreads memory over children": (
        FORKS.format(4, 'data = b"x" * (25 << 20)') + "os.wait()",
        *("memory_mb: 64", "memory_mb: 256", MEMORY),
    ),
    "forks": (
        FORKS.format(40, "pass") + "os.wait()",
        *("processes: 8, memory_mb: 2000", "processes: 64, memory_mb: 2000", PROCESSES),
    ),
    "starts threads": (
        PAUSE
        + "import threading\nfor _ in range(12): threading.Thread(None, pause, '', [1]).start()",
        *("processes: 4", "processes: 64", PROCESSES),
    ),
    "writes a large file": (
        'with open("f", "wb") as f: f.write(b"x" * (3 << 20))',
        *("file_mb: 1", "file_mb: 4", FILE),
    ),
    "fills the disk": (
        PAUSE + 'for n in "abcdef": open(n, "wb", 0).write(b"x" * (1 << 20))\npause(1)',
        *("disk_mb: 2", "disk_mb: 8", DISK),
    ),
    "floods stdout": ('print("done" + " " * 3_000_000, end="")', "", "output_kb: 4096", OUTPUT),
    "floods stderr": ('import os\nos.write(2, b"x" * 3_000_000)', "", "output_kb: 4096", OUTPUT),
}
ONE_CASE = ASSIGNMENT.partition("  - {name: second")[0]


def grade(scene, program, limits):
    ending = "" if "done" in program else '\nprint("done")'
    return scene.grade(program + ending, limits=f"{{{limits}}}", assignment=ONE_CASE)


@pytest.mark.parametrize("name", GLUTTONS)
def test_the_limit_stops_it_with_its_own_message(name, scene):
    program, tight, _, message = GLUTTONS[name]
    ran = grade(scene, program, tight)
    assert message in ran.said
    assert (ran.status, ran.score) == (1, 0)
    assert len(json.dumps(ran.results)) < 20_000
    assert not list((scene.folder / "scratch").iterdir())


@pytest.mark.parametrize("name", GLUTTONS)
def test_it_passes_with_the_limit_raised(name, plain_scene):
    program, _, loose, _ = GLUTTONS[name]
    ran = grade(plain_scene, program, loose)
    assert ran.status == 0, ran.said


def test_a_program_that_wrecks_its_terminal(scene):
    program = """
        import fcntl, os, termios
        fcntl.ioctl(0, termios.TIOCSCTTY, 0)
        termios.tcflow(1, termios.TCOOFF)
        os.closerange(0, 9)
        """
    session = (
        ONE_CASE.partition("  - {name")[0]
        + "  - {name: a, points: 1, session: [{send: a}, {expect: b}]}"
    )
    assert scene.grade(program, assignment=session).status == 1


def test_too_many_files(scene):
    assert (
        DISK in grade(scene, PAUSE + 'for n in range(6000): open(str(n), "w")\npause(2)', "").said
    )


def test_cpp_that_allocates_too_much(scene):
    program = "#include <vector>\nint main() { return std::vector<char>(300 << 20, 1)[7]; }"
    assert MEMORY in scene.grade(program, "main.cpp", assignment=ONE_CASE).said


def test_a_compiler_that_floods_is_stopped(scene):
    program = 'asm(".rept 200000\\n.warning \\"again\\"\\n.error \\"no\\"\\n.endr"); int main() {}'
    ran = scene.grade(program, "main.cpp", assignment=ONE_CASE)
    assert "Building your program went past the limit on output" in ran.said


@pytest.mark.parametrize(
    ("program", "words"),
    [
        ("1;" * 40_000, "over 60,000 statements and expressions"),
        ("".join(f"{' ' * n}def f():\n" for n in range(11)) + " " * 11 + "pass", "nested over 10"),
    ],
    ids=["long", "deep"],
)
def test_source_that_is_too_complex_to_analyse(program, words, plain_scene):
    assert words in plain_scene.grade(program, assignment=ONE_CASE).said


def test_cpp_that_is_too_complex_to_analyse(plain_scene):
    opening = "".join(f"struct S{n} {{ void f() {{" for n in range(30))
    program = "int a; int main() {}" + opening + "a++;" * 2000 + "}};" * 30
    rule = "  - {name: rule, points: 1, rule: {forbid: [sizeof]}}\n"
    ran = plain_scene.grade(program, "main.cpp", assignment=ONE_CASE + rule)
    assert "too deeply nested to check its rules" in ran.said


def test_the_deadline_still_writes_results(scene):
    assignment = ASSIGNMENT.replace("format: 1", "format: 1\ndeadline_seconds: 3")
    assignment += "  - {name: rule, deduct: 1, visibility: hidden, rule: {builds: true}}\n"
    ran = scene.grade(PAUSE + "pause(20)", limits="{wall_seconds: 30}", assignment=assignment)
    assert (ran.status, ran.score) == (1, 0)
    assert "The deadline for the whole grading run passed" in ran.said
    assert "rule" not in ran.failed


def test_only_the_first_runaways_get_the_whole_time(plain_scene):
    """It would finish within the limit, so it fails only because it is given less."""
    cases = "".join(f'  - {{name: c{n}, points: 1, io: {{stdin: "first\\n"}}}}\n' for n in range(6))
    cases += '  - {name: last, points: 1, io: {stdin: "a\\n"}}\n'
    program = PAUSE + 'pause(8 if input() == "first" else 1.9)\nprint("done")'
    ran = plain_scene.grade(program, limits="{wall_seconds: 2.5}", assignment=ONE_CASE + cases)
    outputs = {test["name"]: test["output"] for test in ran.results["tests"]}
    assert WAITING in outputs["first"]
    assert "It did not finish, and was stopped" in outputs["last"]


@pytest.mark.parametrize("cores", [1, 2])
def test_one_hang_costs_a_slow_program_nothing_else(cores, tmp_path):
    cases = "".join(
        f"  - {{name: c{n}, points: 1, io: {{stdin: a, stdout: done}}}}\n" for n in range(3)
    )
    program = 'import time\nend = 8 if input() == "first" else 0.7\n'
    program += 'while time.process_time() < end: pass\nprint("done")'
    head = "format: 1\nlanguage: python\nsubmission: {file: main.py}\ncases:\n"
    hang = "  - {name: first, points: 1, io: {stdin: first, stdout: done}}\n"
    write(tmp_path, {"assignment.yaml": head + hang + cases, "main.py": program})
    allowed = sorted(os.sched_getaffinity(0))[:cores]
    ran = run_grader(
        "main.py", "-a", ".", cwd=tmp_path, preexec_fn=lambda: os.sched_setaffinity(0, allowed)
    )
    assert ran.failed == ["first"]


@pytest.mark.parametrize("interruption", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_an_interrupted_run_leaves_nothing(interruption, scene):
    program = PAUSE + 'import ctypes\nctypes.CDLL(None).prctl(15, b"$MARKER")\npause(60)'
    grader = scene.start(program, limits="{wall_seconds: 100}")
    while not scene.leftovers():
        assert grader.poll() is None
        time.sleep(0.02)
    os.killpg(grader.pid, interruption)
    # This returns when the wardens, which share the grader's stderr, have ended too.
    _, err = grader.communicate(timeout=40)
    if interruption != signal.SIGKILL:
        assert (grader.returncode, err.strip()) == (130, "Interrupted.")
    assert not scene.leftovers()
    assert not list((scene.folder / "scratch").iterdir())
    assert not [path for path in scene.course.iterdir() if path.match("*.part")]
    assert not (scene.course / "results.json").exists()


def test_doctor_tells_the_truth(scene):
    doctor = scene.launch(["doctor"])
    out, _ = doctor.communicate(timeout=60)
    if scene.setting == "gradescope":
        assert doctor.returncode == 1
        assert "NO   namespaces" in out and "NO   landlock" in out and "yes  user" in out
        assert "Student code can read files that any user may read." in out
        assert "Total disk use is not held." in out
        assert "yes  cannot use the network" in out
    else:
        assert doctor.returncode == 0
        assert "NO " not in out.partition("Student code")[2]


def test_doctor_admits_that_pipes_confine_nothing(plain_scene):
    out, _ = plain_scene.launch(["doctor"], without="warden").communicate(timeout=60)
    assert "yes" not in out.partition("Layers of confinement")[2]
    assert "Student code can read every file that you can." in out
