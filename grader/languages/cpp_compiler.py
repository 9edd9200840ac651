"""Find the C++ compiler, and say how to run it."""

import contextlib
import functools
import os
import re
import shutil
import sys

from grader.execution.records import MB, Job
from grader.execution.sandbox import Sandbox
from grader.model.assignment import Source
from grader.model.errors import GraderError, ToolMissingError
from grader.model.text import encode, encode_files
from grader.storage import cache
from grader.storage.atomic import write_atomically

# C++17 builds faster and accepts old habits; the newer standard is for programs that need it.
STANDARDS = ("gnu++17", "gnu++2b")
_SANITIZE = [
    "-g1",
    "-fsanitize=address,undefined",
    "-fno-sanitize-recover=all",
    # An index past the end of a short string stays inside the object, where ASan sees nothing.
    "-D_GLIBCXX_ASSERTIONS",
]
_INSTALL = {
    "darwin": "xcode-select --install",
    "win32": "winget install BrechtSanders.WinLibs.POSIX.UCRT",
}
_HEADER = b"#include <iostream>\n"
# The header may go first only where the student's own first lines include it anyway.
_STARTS_WITH_HEADER = re.compile(
    r"(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*(?!/))*\*/|#[ \t]*include[ \t]*<[\w./+]+>)*?"
    r"#[ \t]*include[ \t]*<iostream>"
)
_INCLUDE = re.compile(r'^[ \t]*#[ \t]*include[ \t]*[<"]([^>"\n]*)[>"]', re.MULTILINE)
_MOST_PREAMBLE = 8000


@functools.cache
def find() -> str:
    names = [os.environ["CXX"]] if os.environ.get("CXX") else ["g++", "clang++", "c++"]
    if path := next(filter(None, map(shutil.which, names)), None):
        return os.path.abspath(path)
    install = _INSTALL.get(sys.platform, "sudo apt-get install g++")
    raise ToolMissingError(
        f"No C++ compiler was found (we looked for {', '.join(names)}). Install one with: {install}"
    )


def command(standard: str, sanitize: bool) -> list[str]:
    limit_errors = "-ferror-limit=5" if _is_clang() else "-fmax-errors=5"
    words = [find(), f"-std={standard}", "-O0", "-pipe", "-w", limit_errors]
    beside_compiler = os.path.join(os.path.dirname(find()), "ld.gold")
    if not _is_clang() and os.path.exists(beside_compiler):
        words.append("-fuse-ld=gold")
    return words + (_SANITIZE if sanitize else [])


def precompiled_header(source: Source, sandbox: Sandbox, sanitize: bool) -> list[str]:
    """Options that halve the build time, or none where they could change its result."""
    if _is_clang() or not _STARTS_WITH_HEADER.match(source.text[:_MOST_PREAMBLE]):
        return []
    if not sandbox.tools_readable or not os.access(cache.tools_folder(), os.W_OK):
        return []
    words = command(STANDARDS[0], sanitize)
    header = cache.tools_folder() / f"{cache.digest(cache.stamp(find()), *words)}.h"
    compiled = header.with_suffix(".h.gch")
    with contextlib.suppress(OSError):
        if cache.read(header.stem) == _stamps(str(header)):
            return ["-include", str(header)]
    words += ["-x", "c++-header", "first.h", "-o", "out.gch"]
    job = Job({"first.h": _HEADER}, words, collect="./out.gch", reply_bytes=64 * MB)
    run = sandbox.run(job)
    if not run.succeeded or len(run.replies) >= job.reply_bytes:
        return []
    try:
        write_atomically(header, _HEADER)
        write_atomically(compiled, memoryview(run.replies)[run.replies.index(b"\n") + 1 :])
        cache.write(header.stem, _stamps(str(header)))
    except OSError:
        return []
    return ["-include", str(header)]


def expand(source: Source, sandbox: Sandbox) -> str:
    """The student's own code, with macros expanded and comments gone, and line markers."""

    def own_only(include: re.Match[str]) -> str:
        return include[0] if include[1] in source.files else ""

    files = {name: encode(_INCLUDE.sub(own_only, text)) for name, text in source.files.items()}
    words = [find(), f"-std={STANDARDS[0]}", "-E", "-w", "-x", "c++", f"./{source.main}"]
    job = Job(files, words)
    # Less than the compiler takes, because this is parsed in the grader's own memory.
    run = sandbox.run(job._replace(limits=job.limits._replace(output_kb=400)))
    return run.stdout if run.succeeded else f'# 1 "{source.main}"\n{source.text}'


def warnings(source: Source, sandbox: Sandbox) -> str:
    """A run of its own, because a build without -w would accept fewer programs."""
    words = [word for word in command(STANDARDS[0], sanitize=False) if word != "-w"]
    words += [
        *precompiled_header(source, sandbox, sanitize=False),
        "-Wreturn-type",
        "-Wuninitialized",
    ]
    words += ["-S", "-x", "c++", f"./{source.main}", "-o", "out.s"]
    return sandbox.run(Job(encode_files(source.files), words)).stderr


def prove_working(sandbox: Sandbox, sanitize: bool) -> None:
    """Before a failed build is charged to a student, show that a correct program builds."""
    words = [*command(STANDARDS[0], sanitize), "proof.cpp", "-o", "proof.exe"]
    proof = b"#include <cstddef>\nint main() { delete new int; }\n"
    run = sandbox.run(Job({"proof.cpp": proof}, words))
    if not run.succeeded and run.stop != "deadline":
        if sanitize:
            raise ToolMissingError(f"{find()} has no sanitizers. On Linux, g++ comes with them.")
        raise GraderError(f"{find()} cannot build even a correct program:\n{run.stderr[:2000]}")


def _stamps(header: str) -> bytes:
    return f"{cache.stamp(header)} {cache.stamp(header + '.gch')}".encode()


def _is_clang() -> bool:
    return sys.platform == "darwin" or "clang" in os.path.basename(os.path.realpath(find()))
