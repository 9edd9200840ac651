"""Get a checkout its packages: on first use, make `.venv` beside it and move into that.

This runs before any package is known to be there, so it needs only the standard library.
"""

import os
import sys
import time
from collections.abc import Sequence
from importlib.machinery import PathFinder

from grader.storage import lock

ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
VENV = os.path.join(ROOT, ".venv")
VENV_PYTHON = os.path.join(
    VENV, *(("Scripts", "python.exe") if os.name == "nt" else ("bin", "python"))
)
_MODULES = (
    "pexpect yaml jsonschema rich jinja2 mypy pytest ruff tree_sitter tree_sitter_cpp".split()
)


def ensure_packages() -> None:
    """Returns if this Python will do, and otherwise runs the command again in `.venv`."""
    requirements = "requirements.txt"
    # A kit, which has no such file, brings all that it needs.
    if not os.path.exists(os.path.join(ROOT, requirements)):
        return
    if all(map(PathFinder.find_spec, _MODULES)):
        return
    if os.path.realpath(sys.prefix) == os.path.realpath(VENV):
        _fail(f"{VENV} has lost some of its packages. Delete it, and run this again.")
    ensure_venv([requirements])
    command = [VENV_PYTHON, *sys.argv]
    if os.name == "nt":
        import subprocess

        sys.exit(subprocess.call(command))
    os.execv(VENV_PYTHON, command)


def ensure_venv(requirement_files: Sequence[str]) -> None:
    """A file counts as installed only once its copy is in `.venv`, which is written last."""
    if all(map(_is_installed, requirement_files)):
        return
    try:
        os.makedirs(VENV, exist_ok=True)
        with open(os.path.join(VENV, "setup.lock"), "a") as file:
            while not lock.take(file.fileno()):
                time.sleep(0.1)
            os.set_inheritable(file.fileno(), True)
            for name in requirement_files:
                if not _is_installed(name):
                    _install(name)
    except KeyboardInterrupt:
        sys.exit(130)
    except OSError as error:
        _fail(f"Cannot set up {VENV}: {error.strerror}.")


def _is_installed(name: str) -> bool:
    try:
        with open(os.path.join(ROOT, name), "rb") as wanted, open(_receipt(name), "rb") as done:
            return wanted.read() == done.read() and os.path.exists(VENV_PYTHON)
    except OSError:
        return False


def _receipt(name: str) -> str:
    return os.path.join(VENV, f"installed-{name}")


def _install(name: str) -> None:
    import shutil
    import subprocess

    print(f"Some packages are missing. Installing them, once, into {VENV}", file=sys.stderr)
    unfinished = os.path.join(VENV, "unfinished")
    ours = os.path.join(VENV, "made-by-the-grader")
    if not os.path.exists(VENV_PYTHON):
        open(ours, "w").close()
    if os.path.exists(unfinished) and os.path.exists(ours):
        # pip may have been stopped half-way through a package that it now takes for installed.
        for entry in os.scandir(VENV):
            if entry.is_dir(follow_symlinks=False):
                shutil.rmtree(entry, ignore_errors=True)
            elif entry.name.startswith("installed-"):
                os.unlink(entry)
    open(unfinished, "w").close()
    quiet = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.STDOUT}
    pip = [VENV_PYTHON, "-m", "pip", "install", "--no-cache-dir", "--disable-pip-version-check"]
    steps = [([*pip, "-r", os.path.join(ROOT, name)], "Check the network, and run this again.")]
    if not os.path.exists(VENV_PYTHON):
        advice = "On Debian or Ubuntu, first run: sudo apt-get install python3-venv"
        steps.insert(
            0, ([getattr(sys, "_base_executable", sys.executable), "-m", "venv", VENV], advice)
        )
    for command, advice in steps:
        # The child inherits the lock, so it holds even if we are killed before the child ends.
        done = subprocess.run(command, check=False, close_fds=False, **quiet)  # type: ignore[call-overload]
        if done.returncode:
            _fail(f"{done.stdout.decode(errors='replace')[-2000:]}\nSetting up failed. {advice}")
    shutil.copyfile(os.path.join(ROOT, name), _receipt(name))
    os.unlink(unfinished)


def _fail(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)
