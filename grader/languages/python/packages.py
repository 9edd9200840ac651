"""The packages from PyPI that an assignment allows. They are installed when first imported."""

import os
import re
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from grader.languages.program import Program
from grader.model.errors import ToolMissingError
from grader.storage import cache

# One thread each: a numerical library would otherwise start one for every core.
ENVIRONMENT = {"OPENBLAS_NUM_THREADS": "1", "OMP_NUM_THREADS": "1", "MPLBACKEND": "Agg"}
_IMPORTED = re.compile(
    r"(?:^|[;:])[ \t]*(?:from[ \t]+(\w+)|import[ \t]+([\w., \t]+))", re.MULTILINE
)
_OF_TESTS = {"pytest", "gradescope_utils"}


def path(program: Program, texts: Iterable[str], own_files: Iterable[str]) -> list[str]:
    """What to add to `sys.path` for these texts."""
    wanted = program.language.packages
    if not wanted:
        return []
    own = {part for file in own_files for part in file.removesuffix(".py").split("/")}
    unknown = _imported(texts) - sys.stdlib_module_names - own - _OF_TESTS
    if not unknown:
        return []
    try:
        if program.language.uses_own_packages:
            return _of_this_python(wanted, unknown)
        if not program.sandbox.tools_readable:
            raise ToolMissingError(
                "Programs cannot read the cache. Set GRADER_CACHE to an open folder."
            )
        return [str(program.once("packages", lambda: install(wanted)))]
    except ToolMissingError:
        # An import that is like none of the packages fails whether or not they can be had.
        import difflib

        names = [each.lower() for each in wanted]
        if any(difflib.get_close_matches(module.lower(), names, cutoff=0.5) for module in unknown):
            raise
        return []


def install(wanted: Sequence[str]) -> Path:
    """The folder appears whole or not at all."""
    folder = cache.tools_folder() / f"packages-{cache.digest(sys.version, *sorted(wanted))}"
    if not folder.is_dir():
        import shutil

        print(f"Installing {', '.join(wanted)}, once.", file=sys.stderr)
        draft = folder.with_name(f".{os.urandom(6).hex()}.part")
        try:
            _pip("--target", str(draft), *wanted)
            draft.rename(folder)
        except OSError as error:
            if not folder.is_dir():
                raise ToolMissingError(f"Cannot write {folder}: {error.strerror}.") from None
        finally:
            shutil.rmtree(draft, ignore_errors=True)
    return folder


def pinned(wanted: Sequence[str], python: str) -> list[str]:
    """Exact versions of them and of all that they need, for that Python on Gradescope."""
    import json
    import tempfile

    linuxes = [f"manylinux{each}_x86_64" for each in ("2014", *(f"_2_{n}" for n in range(17, 36)))]
    options = ["--dry-run", "--report", "-", "--only-binary=:all:", "--python-version", python]
    options += [f"--platform={each}" for each in linuxes]
    try:
        with tempfile.TemporaryDirectory() as unused:
            found = json.loads(_pip(*options, "--retries=1", "--target", unused, *wanted))[
                "install"
            ]
    except ToolMissingError as error:
        if not all(re.fullmatch(r"[^<>!~*,]+==[\w.]+", each) for each in wanted):
            raise
        # So that a bundle can be made offline. Its setup.sh fails if one of them does not exist.
        print(f"{error} The bundle pins only what the assignment pins.", file=sys.stderr)
        return sorted(wanted)
    return sorted(f"{each['metadata']['name']}=={each['metadata']['version']}" for each in found)


def provides(folders: Sequence[str], module: str) -> bool:
    top = module.partition(".")[0]
    return any(Path(f, top).is_dir() or Path(f, f"{top}.py").is_file() for f in folders)


def _pip(*arguments: str) -> str:
    import subprocess

    command = [
        sys.executable,
        "-I",
        "-m",
        "pip",
        "install",
        "--quiet",
        "--disable-pip-version-check",
    ]
    done = subprocess.run(
        [*command, *arguments],
        stdin=subprocess.DEVNULL,
        capture_output=True,
        encoding="utf-8",
        errors="replace",
        umask=0o022 if os.name == "posix" else -1,
        check=False,
    )
    if done.returncode:
        reason = done.stderr.strip().rpartition("\n")[2]
        raise ToolMissingError(f"pip could not get this assignment's packages. {reason}")
    return done.stdout


def _imported(texts: Iterable[str]) -> set[str]:
    found = (pair for text in texts for pair in _IMPORTED.findall(text))
    return {
        re.split(r"\W", name.strip())[0] for one, many in found for name in (one, *many.split(","))
    } - {""}


def _named(wanted: Sequence[str], modules: Iterable[str]) -> list[str]:
    """Those of the packages that are named like one of the modules."""
    names = {module.lower() for module in modules}
    return [
        each for each in wanted if re.split(r"[^\w.-]", each)[0].lower().replace("-", "_") in names
    ]


def _of_this_python(wanted: Sequence[str], modules: set[str]) -> list[str]:
    """A kit installs nothing, and uses what its student has."""
    import importlib.metadata

    folders = set()
    for each in wanted:
        try:
            found = importlib.metadata.distribution(re.split(r"[^\w.-]", each)[0])
            folders.add(str(found.locate_file("")))
        except importlib.metadata.PackageNotFoundError:
            continue
    if not all(provides(list(folders), module) for module in modules):
        missing = _named(wanted, (m for m in modules if not provides(list(folders), m))) or wanted
        quoted = " ".join(f'"{each}"' if re.search(r"[<>!\[]", each) else each for each in missing)
        raise ToolMissingError(
            f"A package is missing. Install it with: python -m pip install {quoted}"
        )
    return sorted(folders)
