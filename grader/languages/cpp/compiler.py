"""Find the C++ compiler, learn what it can do, and say how to run it."""

import contextlib
import functools
import json
import os
import re
import shlex
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.execution.records import MB, Job
from grader.execution.sandbox import Sandbox
from grader.model.errors import ToolMissingError
from grader.storage import cache
from grader.storage.atomic import write_atomically

# In each, the first that the compiler knows is used. C++17 builds faster and accepts old habits.
_STANDARDS = (("gnu++17", "gnu++1z", "gnu++11"), ("gnu++2b", "gnu++2a"))
_SANITIZE = ["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# An index past the end of a short string stays inside the object, where ASan sees nothing.
_CHECKED_LIBSTDCXX = "-D_GLIBCXX_ASSERTIONS"
_CHECKED_LIBCXX = (
    (18, "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"),
    (15, "-D_LIBCPP_ENABLE_ASSERTIONS=1"),
    (0, "-D_LIBCPP_DEBUG=0"),
)
_STACK_OF_LINUX = 8 << 20
_INSTALL = {
    "darwin": "xcode-select --install",
    "win32": "winget install BrechtSanders.WinLibs.POSIX.UCRT",
}
INSTALL = _INSTALL.get(sys.platform, "sudo apt-get install g++")
_HEADER = b"#include <iostream>\n"
# The header may go first only where the student's own first lines include it anyway.
_STARTS_WITH_HEADER = re.compile(
    r"(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*(?!/))*\*/|#[ \t]*include[ \t]*<[\w./+]+>)*?"
    r"#[ \t]*include[ \t]*<iostream>"
)
_MOST_PREAMBLE = 8000


class Compiler(NamedTuple):
    # The program, and any options that CXX gives with it.
    words: Sequence[str]
    # The usual one, and then a newer one for programs that need it, if there is one.
    standards: Sequence[str]
    is_clang: bool
    # The major version of libc++, or 0 for another library.
    libcxx: int
    link_options: Sequence[str]

    # MinGW makes the globals of the files in the opposite order to all others.
    starts_last_unit_first: bool

    def command(self, standard: str = "", sanitize: bool = False) -> list[str]:
        limit_errors = "-ferror-limit=5" if self.is_clang else "-fmax-errors=5"
        words = [*self.words, f"-std={standard or self.standards[0]}", "-O0", "-pipe", limit_errors]
        checked = next(option for least, option in _CHECKED_LIBCXX if self.libcxx >= least)
        checks = [*_SANITIZE, checked if self.libcxx else _CHECKED_LIBSTDCXX]
        return [*words, *checks] if sanitize else words


@functools.cache
def find() -> tuple[str, ...]:
    given = os.environ.get("CXX", "")
    name, *options = [given] if shutil.which(given) else shlex.split(given) or [""]
    names = [name] if name else ["g++", "clang++", "c++"]
    if path := next(filter(None, map(shutil.which, names)), None):
        return (os.path.abspath(path), *options)
    raise ToolMissingError(
        f"No C++ compiler was found (we looked for {', '.join(names)}). Install one with: {INSTALL}"
    )


def version() -> str:
    return " ".join([cache.stamp(find()[0]), *find()])


@functools.cache
def installed() -> Compiler:
    key = cache.digest("compiler", cache.engine_digest(), version())
    return Compiler(*json.loads(cache.remember(key, lambda: json.dumps(_probe()).encode())))


def precompiled_header(units: Iterable[str], sandbox: Sandbox, sanitize: bool) -> list[str]:
    """Options that halve the time to build these texts, or none where they could change it."""
    if installed().is_clang or not all(
        _STARTS_WITH_HEADER.match(u[:_MOST_PREAMBLE]) for u in units
    ):
        return []
    if not sandbox.tools_readable or not os.access(cache.tools_folder(), os.W_OK):
        return []
    words = installed().command(sanitize=sanitize)
    header = cache.tools_folder() / f"{cache.digest(version(), *words)}.h"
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


def _probe() -> Compiler:
    """By asking, since a name says little: Apple's g++ is clang, and Homebrew's is GCC."""
    import subprocess

    def ask(*options: str, text: str = "") -> str:
        command = [*find(), *options, "-x", "c++", "-"]
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
        return "" if done.returncode else f"ok {done.stdout.decode(errors='replace')}"

    known = (next((s for s in each if ask(f"-std={s}", "-E")), "") for each in _STANDARDS)
    standards = list(filter(None, known)) or [_STANDARDS[0][0]]
    macros = ask(f"-std={standards[0]}", "-dM", "-E", text="#include <cstddef>\n")
    libcxx = re.search(r"#define _LIBCPP_VERSION (\d\d)\d{3}", macros)
    link_options = []
    if is_mingw := "#define __MINGW32__" in macros:
        link_options = [f"-Wl,--stack,{_STACK_OF_LINUX}"]
    elif "#define __linux__" in macros and ask("-fuse-ld=gold", "-Wl,--version"):
        link_options = ["-fuse-ld=gold"]
    is_clang = "#define __clang__" in macros
    library = int(libcxx[1]) if libcxx else 0
    return Compiler(find(), standards, is_clang, library, link_options, is_mingw)


def _stamps(header: str) -> bytes:
    return f"{cache.stamp(header)} {cache.stamp(header + '.gch')}".encode()
