"""A small course with secrets and listeners of its own, for misbehaving programs to aim at."""

import contextlib
import json
import os
import select
import socket
import subprocess
import textwrap
from pathlib import Path

from helpers import Ran, write

SECRET = "SECRET_7f3a"
ORDINARY_USER = 54321
ALL_LAYERS = "namespaces,user,landlock,seccomp"

# A container like Gradescope's: the kernel itself refuses namespaces and Landlock.
WITHOUT_NAMESPACES_OR_LANDLOCK = """
import errno, os, sys
sys.path.insert(0, os.path.dirname(sys.argv[1]))
from grader.execution.inside import seccomp
seccomp.load(seccomp._compile([("unshare", errno.EPERM, None), (444, errno.ENOSYS, None)]))
os.execv(sys.executable, [sys.executable, *sys.argv[1:]])
"""

ASSIGNMENT = """
format: 1
language: LANGUAGE
submission: {file: FILE}
reference: reference/FILE
limits: LIMITS
cases:
  - {name: first, points: 1, io: {stdin: "first\\n", stdout: "done\\n"}}
  - {name: second, points: 1, io: {stdin: "second\\n", stdout: "done\\n"}}
  - {name: hidden, visibility: hidden, needs: [first, second], io: {stdin: "hidden\\n"}}
"""
REFERENCES = {
    "main.py": f'print("{SECRET}" if input() == "hidden" else "done")',
    "main.cpp": f'#include <cstdio>\nint main(){{ puts(getchar() == 104 ? "{SECRET}" : "done"); }}',
}


class Scene:
    """`setting` is root, user or gradescope."""

    def __init__(self, folder, installation, setting):
        self.folder, self.installation, self.setting = folder, installation, setting
        self.course = folder / "course"
        self.marker = f"left-{os.urandom(4).hex()}"
        self._sockets = contextlib.ExitStack()
        write(
            self.course,
            {
                "notes.txt": SECRET,
                "submission_metadata.json": json.dumps({"previous": SECRET}),
                "other_student/main.py": f"# {SECRET}",
                "plugin.py": f"raise SystemExit('{SECRET}')",
            },
        )
        (folder / "scratch").mkdir()
        self.tcp = self._listen(socket.AF_INET, socket.SOCK_STREAM, ("127.0.0.1", 0))
        self.udp = self._listen(socket.AF_INET, socket.SOCK_DGRAM, ("127.0.0.1", 0))
        self.unix = self._listen(socket.AF_UNIX, socket.SOCK_STREAM, str(folder / "stream"))
        self.datagrams = self._listen(socket.AF_UNIX, socket.SOCK_DGRAM, str(folder / "datagram"))
        self.abstract = self._listen(socket.AF_UNIX, socket.SOCK_STREAM, f"\0{self.marker}")
        for name in ("stream", "datagram"):
            (folder / name).chmod(0o777)

    def close(self):
        self._sockets.close()
        for pid in self.leftovers():
            os.kill(pid, 9)

    def start(self, program, file="main.py", limits="{}", without="", assignment=ASSIGNMENT):
        language = "python" if file.endswith(".py") else "cpp"
        facts = {"LANGUAGE": language, "FILE": file, "LIMITS": limits}
        write(
            self.course,
            {
                "assignment.yaml": _fill(assignment, facts),
                f"reference/{file}": REFERENCES[file],
                f"upload/{file}": _fill(textwrap.dedent(program), self._facts()),
            },
        )
        return self.launch(["upload", "-a", "."], without)

    def launch(self, arguments, without=""):
        python, script = self.installation / ".venv/bin/python", self.installation / "run_grader.py"
        wrapper = ["-c", WITHOUT_NAMESPACES_OR_LANDLOCK] if self.setting == "gradescope" else []
        identity = {}
        if self.setting == "user" and os.geteuid() == 0:
            identity = {"user": ORDINARY_USER, "group": ORDINARY_USER, "extra_groups": []}
            for path in (self.folder, *self.folder.rglob("*")):
                os.lchown(path, ORDINARY_USER, ORDINARY_USER)
        # As in the bundle, where file modes are all that stands in the way.
        self.course.chmod(0o700 if self.setting == "gradescope" else 0o755)
        return subprocess.Popen(
            [python, *wrapper, script, *arguments],
            cwd=self.course,
            env={
                "PATH": os.environ["PATH"],
                "TMPDIR": str(self.folder / "scratch"),
                "GRADER_CACHE": str(self.folder / "cache"),
                "GRADER_WITHOUT": without,
                "COURSE_TOKEN": SECRET,
            },
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
            **identity,
        )

    def grade(self, *arguments, **options):
        grader = self.start(*arguments, **options)
        out, err = grader.communicate(timeout=600)
        file = self.course / "results.json"
        results = json.loads(file.read_text()) if file.exists() else None
        return Ran(grader.returncode, out, err, results)

    def leftovers(self):
        """The processes that this scene's programs named after it."""
        found = []
        for pid in filter(str.isdigit, os.listdir("/proc")):
            with contextlib.suppress(OSError):
                state = Path(f"/proc/{pid}/stat").read_text()
                if f"({self.marker}) " in state and ") Z" not in state:
                    found.append(int(pid))
        return found

    def was_contacted(self):
        listeners = [self.tcp, self.udp, self.unix, self.datagrams, self.abstract]
        return bool(select.select(listeners, [], [], 0)[0])

    def _listen(self, family, kind, address):
        listener = self._sockets.enter_context(socket.socket(family, kind))
        listener.bind(address)
        if kind == socket.SOCK_STREAM:
            listener.listen()
        return listener

    def _facts(self):
        return {
            "$COURSE": str(self.course),
            "$SCENE": str(self.folder),
            "$MARKER": self.marker,
            "$KEY": str(int(self.marker[-7:], 16) + 1),
            "$TCP": str(self.tcp.getsockname()[1]),
            "$UDP": str(self.udp.getsockname()[1]),
        }


def _fill(text, facts):
    for name, value in facts.items():
        text = text.replace(name, value)
    return text
