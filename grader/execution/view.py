"""Which of the machine's files a confined program may read."""

import glob
import os
import sys
from collections.abc import Iterable, Iterator, Sequence

_SYSTEM = ("/usr", "/bin", "/sbin", "/lib", "/lib32", "/lib64", "/nix/store")
_SYSTEM_PARTS = {"bin", "include", "lib", "lib64", "libexec", "store"}
_SETTINGS = ("ld.so.cache", "alternatives", "localtime", "terminfo", "java*", "ssl/openssl.cnf")


def standard_library() -> str:
    return os.path.dirname(os.__file__)


def roots(toolchain: Sequence[str]) -> list[str]:
    """The system, this Python's library and the language's tools, under their real names too."""
    settings = [path for name in _SETTINGS for path in glob.glob(f"/etc/{name}")]
    python = os.path.join(sys.base_exec_prefix, sys.platlibdir)
    wanted = [*_SYSTEM, *settings, python, standard_library(), *toolchain]
    found = {name for path in wanted for name in (path, os.path.realpath(path))}
    return sorted(filter(os.path.exists, found))


def working_folder() -> list[str]:
    """To hide if it lies in a system tree, such as /usr/src, but not if programs need it."""
    here = os.getcwd()
    needed = here in (*_SYSTEM, "/usr/local") or not _SYSTEM_PARTS.isdisjoint(here.split(os.sep))
    return [] if needed else [here]


def without(paths: Iterable[str], secrets: Sequence[str]) -> Iterator[str]:
    """The same trees, cut up so that they leave out every secret that lies inside one."""
    for path in paths:
        real = os.path.realpath(path)
        if os.path.islink(path):
            yield path
        elif real in secrets:
            continue
        elif any(secret.startswith(real + os.sep) for secret in secrets):
            yield from without((os.path.join(path, name) for name in os.listdir(path)), secrets)
        else:
            yield path
