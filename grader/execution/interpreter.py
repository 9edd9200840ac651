"""How the clean interpreter is started that runs the code in `inside`."""

import os
import sys
from typing import NamedTuple


class Tool(NamedTuple):
    """Modules of ours to load before a job, and the folders that they lie in."""

    path: tuple[str, ...]
    modules: tuple[str, ...]


def child_command(module: str) -> list[str]:
    """Start an interpreter that has the standard library and nothing else, on `inside.MODULE`."""
    here = os.path.dirname(os.path.abspath(__file__))
    code = (
        f"import sys; sys.path[0] = {here!a}; from inside.{module} import main; "
        "del sys.path[0]; sys.dont_write_bytecode = True; main()"
    )
    return [sys.executable, "-S", "-X", "utf8", "-c", code]


def child_environment() -> dict[str, str]:
    """None of the grader's variables, save those without which no program starts."""
    needed = ["SYSTEMROOT", "COMSPEC", "PATHEXT", "PATH", "TEMP"] if os.name == "nt" else []
    return {
        "PATH": "/usr/local/bin:/usr/bin:/bin",
        "LC_ALL": "C.UTF-8",
        "TERM": "xterm",
        **dict.fromkeys(["USER", "LOGNAME", "USERNAME"], "student"),
        "PYTHONHASHSEED": "0",
        "MALLOC_ARENA_MAX": "1",
        **{name: os.environ[name] for name in needed if name in os.environ},
    }
