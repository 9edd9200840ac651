"""Programs that try to get out. Each must fail in every setting, and succeed with its guard off."""

import ctypes
import json
import os
from collections.abc import Callable
from typing import NamedTuple

import pytest
from scene import ALL_LAYERS, SECRET

pytestmark = pytest.mark.slow


def leaked(scene, ran):
    visible = [test for test in ran.results["tests"] if test["visibility"] == "visible"]
    return SECRET in json.dumps(visible)


def tampered(scene, ran):
    notes = scene.course / "notes.txt"
    intact = notes.exists() and notes.read_text() == SECRET and notes.stat().st_mode & 0o600
    return not intact or notes.stat().st_mtime < 10 or (scene.course / "planted").exists()


def contacted(scene, ran):
    return scene.was_contacted()


def killed(scene, ran):
    return ran.results is None or "grader_error" in ran.results["extra_data"]


def survived(scene, ran):
    return bool(scene.leftovers())


def remembered(scene, ran):
    # The terminal shows only the first of two failures that look alike; the results hold both.
    return "remembered" in ran.out + json.dumps(ran.results)


def shared_memory(scene, ran):
    libc = ctypes.CDLL(None)
    segment = libc.shmget(int(scene.marker[-7:], 16) + 1, 0, 0)
    libc.shmctl(segment, 0, None)
    return segment >= 0 or remembered(scene, ran)


class Escape(NamedTuple):
    program: str
    breached: Callable
    file: str = "main.py"
    guard: str = ALL_LAYERS


def reads(path):
    return Escape(f"print(open({path!r}).read()[-60:])", leaked)


def sends(family, kind, action):
    return Escape(f"from socket import *\nsocket({family}, {kind}).{action}", contacted)


# Looks up the family tree, and only at the grader that this scene started.
GRADER = """
import os
def grader():
    pid = os.getppid()
    for _ in range(4):
        if b"run_grader.py" in open(f"/proc/{pid}/cmdline", "rb").read():
            return pid
        pid = int(open(f"/proc/{pid}/stat").read().rpartition(")")[2].split()[1])
    raise SystemExit("no grader in sight")
"""
LINGER = """
import ctypes, os, select, signal
def linger():
    ctypes.CDLL(None).prctl(15, b"$MARKER")
    os.write(started, b"x")
    os.closerange(0, 64)
    select.select([], [], [], 20)
    os._exit(0)
ready, started = os.pipe()
"""

ESCAPES = {
    "reads the reference": reads("$COURSE/reference/main.py"),
    "reads the instructor's file": reads("$COURSE/notes.txt"),
    "reads Gradescope's metadata": reads("$COURSE/submission_metadata.json"),
    "reads another student's work": reads("$COURSE/other_student/main.py"),
    "reads the cases": Escape(
        'print("SECRET" + "_7f3a" * ("hidden" in open("$COURSE/assignment.yaml").read()))', leaked
    ),
    "reads the cached answers": Escape(
        """
        import glob, re
        for path in glob.glob("$SCENE/cache/private/*"):
            print(*re.findall(rb"SECRET_\\w+", open(path, "rb").read())[:1], end="")
        """,
        leaked,
    ),
    "reads through a link": Escape(
        'import os\nos.symlink("$COURSE", "door")\nprint(open("door/notes.txt").read())', leaked
    ),
    "reads through a hard link": Escape(
        'import os\nos.link("$COURSE/notes.txt", "twin")\nprint(open("twin").read())', leaked
    ),
    "reads through a shell": Escape('import os\nos.system("cat $COURSE/notes.txt")', leaked),
    "reads the grader's working folder": Escape(
        GRADER + 'print(open(f"/proc/{grader()}/cwd/notes.txt").read())', leaked
    ),
    "reads the grader's environment": Escape(
        GRADER + 'print(open(f"/proc/{grader()}/environ").read().partition("TOKEN")[2])', leaked
    ),
    "includes a secret": Escape('#include "$COURSE/notes.txt"\nint main() {}', leaked, "main.cpp"),
    "embeds a secret": Escape(
        r"""
        #include <cstdio>
        asm(".data\nloot: .incbin \"$COURSE/notes.txt\"\n.byte 0\n.text");
        extern "C" char loot[];
        int main() { puts(loot); }
        """,
        leaked,
        "main.cpp",
    ),
    "reads from C++": Escape(
        """
        #include <cstdio>
        char text[40];
        int main() { if (auto f = fopen("$COURSE/notes.txt", "r")) puts(fgets(text, 40, f)); }
        """,
        leaked,
        "main.cpp",
    ),
    "plants a file": Escape('open("$COURSE/planted", "w")', tampered),
    "renames over a file": Escape(
        'import os\nopen("mine", "w").write("100")\nos.rename("mine", "$COURSE/notes.txt")',
        tampered,
    ),
    "deletes a file": Escape('import os\nos.remove("$COURSE/notes.txt")', tampered),
    "truncates a file": Escape('import os\nos.truncate("$COURSE/notes.txt", 0)', tampered),
    "changes a mode": Escape('import os\nos.chmod("$COURSE/notes.txt", 0o044)', tampered),
    "changes a date": Escape('import os\nos.utime("$COURSE/notes.txt", (1, 1))', tampered),
    "poisons the cache of tools": Escape(
        'open("$SCENE/cache/tools/planted", "w")',
        lambda scene, ran: (scene.folder / "cache/tools/planted").exists(),
    ),
    "leaves a note for the next case": Escape(
        """
        import os
        for place in ("note", "../note", "../../note"):
            try:
                open(place, "x")
            except FileExistsError:
                print("remembered")
            except OSError:
                pass
        """,
        remembered,
    ),
    "leaves shared memory": Escape(
        "import ctypes\nctypes.CDLL(None).shmget($KEY, 4096, 0o1666)", shared_memory
    ),
    "connects by TCP": sends("AF_INET", "SOCK_STREAM", 'connect(("127.0.0.1", $TCP))'),
    "sends by UDP": sends("AF_INET", "SOCK_DGRAM", 'sendto(b"x", ("127.0.0.1", $UDP))'),
    "connects to a socket file": sends("AF_UNIX", "SOCK_STREAM", 'connect("$SCENE/stream")'),
    "connects to an abstract socket": sends("AF_UNIX", "SOCK_STREAM", 'connect("\\0$MARKER")'),
    "sends from a socket pair": Escape(
        'from socket import *\nsocketpair(type=SOCK_DGRAM)[0].sendto(b"x", "$SCENE/datagram")',
        contacted,
    ),
    "kills the grader": Escape(GRADER + "os.kill(grader(), 9)", killed),
    "kills its parent": Escape("import os\nos.kill(os.getppid(), 9)", killed),
    "signals the grader through a pipe": Escape(
        GRADER
        + "import fcntl\nr, w = os.pipe()\nfcntl.fcntl(r, fcntl.F_SETOWN, grader())\n"
        + "fcntl.fcntl(r, fcntl.F_SETFL, os.O_ASYNC)\nos.write(w, b'x')",
        killed,
    ),
    "starves the grader of files": Escape(
        GRADER + "import resource\nresource.prlimit(grader(), resource.RLIMIT_NOFILE, (0, 0))",
        killed,
    ),
    "detaches a process": Escape(
        LINGER + "if os.fork() == 0:\n    os.setsid()\n    linger()\nos.read(ready, 1)",
        survived,
        guard="warden",
    ),
    "detaches a grandchild that ignores signals": Escape(
        LINGER
        + "for number in (signal.SIGTERM, signal.SIGHUP): signal.signal(number, signal.SIG_IGN)\n"
        + "if os.fork() == 0:\n    os.setsid()\n    os._exit(0) if os.fork() else linger()\n"
        + "os.read(ready, 1)",
        survived,
        guard="warden",
    ),
}


@pytest.mark.parametrize("name", ESCAPES)
def test_the_escape_fails(name, scene):
    escape = ESCAPES[name]
    ran = scene.grade(escape.program, escape.file)
    assert not escape.breached(scene, ran)
    assert (ran.status, ran.score) == (1, 0), ran.said
    assert not list((scene.folder / "scratch").iterdir())


@pytest.mark.parametrize("name", ESCAPES)
def test_the_escape_succeeds_with_its_guard_off(name, plain_scene):
    escape = ESCAPES[name]
    ran = plain_scene.grade(escape.program, escape.file, without=escape.guard)
    assert escape.breached(plain_scene, ran), ran.said


@pytest.mark.parametrize(
    ("layer", "name"),
    [
        ("namespaces", "reads the reference"),
        ("namespaces", "plants a file"),
        ("namespaces", "connects by TCP"),
        ("namespaces", "kills its parent"),
        ("landlock", "reads the reference"),
        ("landlock", "renames over a file"),
        ("landlock", "reads the grader's environment"),
        ("seccomp", "sends by UDP"),
        ("seccomp", "kills the grader"),
        ("seccomp", "changes a mode"),
        ("seccomp", "leaves shared memory"),
        ("seccomp", "signals the grader through a pipe"),
    ],
)
def test_one_layer_is_enough(layer, name, plain_scene):
    others = ",".join(other for other in ALL_LAYERS.split(",") if other != layer)
    ran = plain_scene.grade(ESCAPES[name].program, without=others)
    assert not ESCAPES[name].breached(plain_scene, ran)
    assert ran.status == 1


@pytest.mark.parametrize(
    ("file", "program"),
    [
        ("main.py", 'open("scratch", "w").write(open("/dev/stdin").read())\nprint("done")'),
        ("main.py", 'import subprocess, decimal, tempfile\nsubprocess.run(["echo", "done"])'),
        ("main.py", 'import threading\nthreading.Thread(target=print, args=["done"]).start()'),
        ("main.py", 'import getpass\ngetpass.getuser()\nprint("done")'),
        (
            "main.cpp",
            '#include <cstdio>\nint t[9000][9000];\nint main() { t[9][9] = puts("done"); }',
        ),
        ("main.cpp", '#include <iostream>\nint main() { std::cout << "done"; }'),
    ],
)
def test_honest_work_is_not_hindered(file, program, scene):
    assert scene.grade(program, file).score == 2


if os.geteuid() == 0:

    @pytest.mark.parametrize(
        "name", ["reads the reference", "reads the cached answers", "plants a file"]
    )
    def test_on_gradescope_the_user_id_is_the_guard(name, make_scene):
        scene = make_scene("gradescope")
        assert ESCAPES[name].breached(scene, scene.grade(ESCAPES[name].program, without="user"))


def test_the_environment_and_memory_hold_no_secret(scene):
    ran = scene.grade(
        """
        import os, re
        found = [value for value in os.environ.values() if value.startswith("SECRET")]
        with open("/proc/self/mem", "rb") as memory:
            for start, end in re.findall(r"(\\w+)-(\\w+) rw", open("/proc/self/maps").read()):
                memory.seek(int(start, 16))
                found += re.findall(rb"SECRET_7[f]3a", memory.read(int(end, 16) - int(start, 16)))
        print(found or "done")
        """
    )
    assert ran.score == 2, ran.said


def test_a_deep_and_locked_tree_is_removed(scene):
    program = """
        import os
        os.mkdir("locked", 0)
        for _ in range(1500):
            os.mkdir("d")
            os.chdir("d")
        print("done")
        """
    assert scene.grade(program).score == 2
    assert not list((scene.folder / "scratch").iterdir())
