"""Find the compiler, learn what it can do, and say how to run it."""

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
from grader.languages.native.dialect import Dialect
from grader.model.errors import ToolMissingError
from grader.storage import cache
from grader.storage.atomic import write_atomically

_SANITIZE = ["-g1", "-fsanitize=address,undefined", "-fno-sanitize-recover=all"]
# An index past the end of a short string stays inside the object, where ASan sees nothing.
_CHECKED_LIBSTDCXX = "-D_GLIBCXX_ASSERTIONS"
_CHECKED_LIBCXX = (
    (18, "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_EXTENSIVE"),
    (15, "-D_LIBCPP_ENABLE_ASSERTIONS=1"),
    (0, "-D_LIBCPP_DEBUG=0"),
)
FILL_VARIABLES = "-ftrivial-auto-var-init=pattern"
_STACK_OF_LINUX = 8 << 20
_INSTALL = {
    "darwin": "xcode-select --install",
    "win32": "winget install BrechtSanders.WinLibs.POSIX.UCRT",
}
# A header may go first only where the student's own first lines include it anyway.
_PREAMBLE = r"(?:\s|//[^\n\\]*\n|/\*(?:[^*]|\*(?!/))*\*/|#[ \t]*include[ \t]*<[\w./+]+>)*?"
_MOST_PREAMBLE = 8000


class Compiler(NamedTuple):
    # The program, and any options that CC or CXX gives with it.
    words: Sequence[str]
    # The usual one, and then a newer one for programs that need it, if there is one.
    standards: Sequence[str]
    is_clang: bool
    # The major version of libc++, or 0 for another library.
    libcxx: int
    link_options: Sequence[str]

    # MinGW makes the globals of the files in the opposite order to all others.
    starts_last_unit_first: bool
    can_fill_variables: bool

    def command(self, standard: str = "", sanitize: bool = False) -> list[str]:
        limit_errors = "-ferror-limit=5" if self.is_clang else "-fmax-errors=5"
        words = [*self.words, f"-std={standard or self.standards[0]}", "-O0", "-pipe", limit_errors]
        checked = next(option for least, option in _CHECKED_LIBCXX if self.libcxx >= least)
        checks = [*_SANITIZE, checked if self.libcxx else _CHECKED_LIBSTDCXX]
        return [*words, *checks] if sanitize else words


def install_command(dialect: Dialect) -> str:
    return _INSTALL.get(sys.platform, f"sudo apt-get install {' '.join(dialect.ubuntu_packages)}")


@functools.cache
def find(dialect: Dialect) -> tuple[str, ...]:
    given = os.environ.get(dialect.variable, "")
    name, *options = [given] if shutil.which(given) else shlex.split(given) or [""]
    names = [name] if name else dialect.compilers
    if path := next(filter(None, map(shutil.which, names)), None):
        return (os.path.abspath(path), *options)
    raise ToolMissingError(
        f"No {dialect.title} compiler was found (we looked for {', '.join(names)}). "
        f"Install one with: {install_command(dialect)}"
    )


def version(dialect: Dialect) -> str:
    return " ".join([cache.stamp(find(dialect)[0]), *find(dialect)])


@functools.cache
def installed(dialect: Dialect) -> Compiler:
    key = cache.digest("compiler", dialect.option, cache.engine_digest(), version(dialect))
    return Compiler(*json.loads(cache.remember(key, lambda: json.dumps(_probe(dialect)).encode())))


def precompiled_header(
    dialect: Dialect, texts: Iterable[str], words: Sequence[str], sandbox: Sandbox
) -> list[str]:
    """Options that halve the time for `words` to build these, or none if they could change it."""
    start = re.compile(rf"{_PREAMBLE}#[ \t]*include[ \t]*<{dialect.precompiled}>")
    if not dialect.precompiled or installed(dialect).is_clang:
        return []
    if not all(start.match(text[:_MOST_PREAMBLE]) for text in texts):
        return []
    if not sandbox.tools_readable or not os.access(cache.tools_folder(), os.W_OK):
        return []
    header = cache.tools_folder() / f"{cache.digest(version(dialect), *words)}.h"
    compiled = header.with_suffix(".h.gch")
    with contextlib.suppress(OSError):
        if cache.read(header.stem) == _stamps(str(header)):
            return ["-include", str(header)]
    text = f"#include <{dialect.precompiled}>\n".encode()
    command = [*words, "-x", f"{dialect.option}-header", "first.h", "-o", "out.gch"]
    job = Job({"first.h": text}, command, collect="./out.gch", reply_bytes=64 * MB)
    run = sandbox.run(job)
    if not run.succeeded or len(run.replies) >= job.reply_bytes:
        return []
    try:
        write_atomically(header, text)
        write_atomically(compiled, memoryview(run.replies)[run.replies.index(b"\n") + 1 :])
        cache.write(header.stem, _stamps(str(header)))
    except OSError:
        return []
    return ["-include", str(header)]


def _probe(dialect: Dialect) -> Compiler:
    """By asking, since a name says little: Apple's g++ is clang, and Homebrew's is GCC."""
    import subprocess

    def ask(*options: str, text: str = "") -> str:
        command = [*find(dialect), *options, "-x", dialect.option, "-"]
        done = subprocess.run(command, input=text.encode(), capture_output=True, check=False)
        return "" if done.returncode else f"ok {done.stdout.decode(errors='replace')}"

    known = (next((s for s in each if ask(f"-std={s}", "-E")), "") for each in dialect.standards)
    standards = list(filter(None, known)) or [dialect.standards[0][0]]
    library_macros = "#ifdef __cplusplus\n#include <cstddef>\n#endif\n"
    macros = ask(f"-std={standards[0]}", "-dM", "-E", text=library_macros)
    libcxx = re.search(r"#define _LIBCPP_VERSION (\d\d)\d{3}", macros)
    link_options = []
    if is_mingw := "#define __MINGW32__" in macros:
        link_options = [f"-Wl,--stack,{_STACK_OF_LINUX}"]
    elif "#define __linux__" in macros and ask("-fuse-ld=gold", "-Wl,--version"):
        link_options = ["-fuse-ld=gold"]
    is_clang = "#define __clang__" in macros
    library = int(libcxx[1]) if libcxx else 0
    fills = bool(ask(FILL_VARIABLES, "-E"))
    return Compiler(find(dialect), standards, is_clang, library, link_options, is_mingw, fills)


def _stamps(header: str) -> bytes:
    return f"{cache.stamp(header)} {cache.stamp(header + '.gch')}".encode()
