"""Find the JDK, and say how to run its compiler and its virtual machine."""

import functools
import marshal
import os
import re
import shutil
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.execution.records import Job, Run
from grader.execution.sandbox import Sandbox
from grader.languages.compiled import MOST_BUILT_BYTES, OURS
from grader.model.errors import GraderError, ToolMissingError
from grader.model.text import encode_files
from grader.storage import cache

CLASSES = "_classes"
_OLDEST = 11
_INSTALL = {
    "darwin": "brew install --cask temurin",
    "win32": "winget install EclipseAdoptium.Temurin.21.JDK",
}.get(sys.platform, "sudo apt-get install default-jdk-headless")
# One small, quiet machine that behaves alike everywhere.
_MACHINE = (
    "-XX:+UseSerialGC -XX:-UsePerfData -XX:ActiveProcessorCount=2 -Xshare:auto -Xss8m -Xms16m "
    "-Duser.language=en -Duser.country=US -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 "
    "-Dstderr.encoding=UTF-8 -Dsun.stdout.encoding=UTF-8 -Djava.io.tmpdir=.".split()
)
_COMPILER_MACHINE = (*_MACHINE, "-Xmx300m", "-XX:TieredStopAtLevel=1")
# Joining strings the old way saves every run the set-up of the new one.
_COMPILER = f"-g -encoding UTF-8 -proc:none -XDstringConcat=inline -d {CLASSES}".split()


class Jdk(NamedTuple):
    javac: str
    java: str
    release: int


@functools.cache
def find() -> Jdk:
    home = os.environ.get("JAVA_HOME")
    path = (home and shutil.which("javac", path=os.path.join(home, "bin"))) or shutil.which("javac")
    javac = os.path.realpath(path) if path else ""
    java = javac and shutil.which("java", path=os.path.dirname(javac))
    key = cache.digest("jdk", cache.stamp(javac)) if java else ""
    release = int(cache.read(key) or _ask_release(javac)) if java else 0
    if not java or release < _OLDEST:
        found = f"{javac} is of Java {release}, which is too old" if release else "No JDK was found"
        raise ToolMissingError(f"{found}. Install one with: {_INSTALL}")
    if not cache.read(key):
        cache.write(key, b"%d" % release)
    return Jdk(javac, java, release)


def require_release(least: int) -> None:
    if find().release < least:
        raise ToolMissingError(
            f"This assignment needs Java {least}, and {find().javac} is of Java {find().release}. "
            "Install a newer JDK, and name its folder in JAVA_HOME."
        )


def compile_files(
    texts: Mapping[str, str],
    sandbox: Sandbox,
    options: Sequence[str] = (),
    class_path: Sequence[str] = (),
    classes: Mapping[str, bytes] = {},
) -> Run:
    """It sends back all that is in CLASSES, with the `classes` that were there before."""
    command = [find().javac, *(f"-J{option}" for option in _COMPILER_MACHINE), *_COMPILER]
    command += ["-cp", os.pathsep.join([*class_path, CLASSES]), *options]
    files = {**encode_files(texts), **classes, f"{CLASSES}/empty": b""}
    job = Job(files, [*command, *(f"./{path}" for path in texts)], collect=f"./{CLASSES}/")
    return sandbox.run(job._replace(maps_freely=True, reply_bytes=MOST_BUILT_BYTES))


def run_command(class_path: Sequence[str], start: str, calls_back: bool = False) -> list[str]:
    """With `calls_back`, the grader's own classes may open the descriptor for replies."""
    opens = ["--add-opens", "java.base/java.io=ALL-UNNAMED"] if calls_back else []
    options = [*_MACHINE, "-ea", "-XX:-OmitStackTraceInFastThrow", *opens]
    return [find().java, *options, "-cp", os.pathsep.join(class_path), start]


def own_classes(
    names: Sequence[str], sandbox: Sandbox, class_path: Sequence[str] = ()
) -> dict[str, bytes]:
    """Of the grader's files with these names, built once for each JDK, as they lie under OURS."""

    def build() -> bytes:
        texts = {name: Path(__file__).with_name(name).read_text("utf-8") for name in names}
        run = compile_files(texts, sandbox, class_path=class_path)
        if not run.succeeded:
            why = run.stderr[:2000] or f"It was stopped: {run.stop or run.status}."
            raise GraderError(f"{find().javac} cannot build the grader's own classes:\n{why}")
        built = run.collected().items()
        return marshal.dumps({path.replace(CLASSES, OURS, 1): data for path, data in built})

    stamps = map(cache.stamp, [find().javac, *class_path])
    key = cache.digest("java classes", cache.engine_digest(), *names, *stamps)
    found: dict[str, bytes] = marshal.loads(cache.remember(key, build))
    return found


def _ask_release(javac: str) -> int:
    """0 for the stand-in that macOS has where no JDK is installed."""
    import subprocess

    said = subprocess.run([javac, "-version"], capture_output=True, check=False)
    found = re.search(rb"javac (?:1\.)?(\d+)", said.stdout + said.stderr)
    return int(found[1]) if found else 0
