"""What Gradescope's image must be given before it can grade an assignment."""

import os
import re
from collections.abc import Sequence

from grader.languages.table import LANGUAGES
from grader.model.assignment import Assignment, Language
from grader.model.checks import Rule
from grader.model.errors import GraderError

IMAGE_PYTHON = "3.10"
_PYTHON_RELEASES = {"3.11": "3.11.17", "3.12": "3.12.15", "3.13": "3.13.16", "3.14": "3.14.8"}
# It installs conda-forge's builds of Python.
PYTHON_INSTALLER = "py-rattler==0.30.0"
# Like a language's, these are versions that every Python from 3.10 on can install.
_PINS = ("pexpect==4.9.0", "ptyprocess==0.7.0")
_ALWAYS = ("ca-certificates", "python3", "python3-venv", "libseccomp2")
_IN_THE_IMAGE = {"sh", "bash", "env", "awk", "sed", "perl", "python3"}
_C = ("gcc", "libc6-dev")
_PACKAGES_OF = {
    "c++": ("g++",),
    "cc": _C,
    "clang": ("clang",),
    "clang++": ("clang", "g++"),
    "g++": ("g++",),
    "gcc": _C,
    "ghc": ("ghc",),
    "go": ("golang-go",),
    "java": ("default-jdk-headless",),
    "javac": ("default-jdk-headless",),
    "make": ("build-essential",),
    "node": ("nodejs",),
    "python": ("python-is-python3",),
    "ruby": ("ruby",),
    "rustc": ("rustc", *_C),
}


def system_packages(assignment: Assignment, extra: Sequence[str]) -> list[str]:
    """Ubuntu's packages. `extra` are the instructor's, for tools that we do not know."""
    for name in extra:
        if not re.fullmatch(r"[a-z0-9][a-z0-9+.-]+", name):
            raise GraderError(f'"{name}" is not the name of an Ubuntu package.')
    language = assignment.language
    commands = [command for command in (language.build, language.run) if command]
    for program, *_ in commands:
        known = os.path.basename(program) in (*_IN_THE_IMAGE, *_PACKAGES_OF)
        if not (known or extra or program.startswith(("./", "{file}"))):
            raise GraderError(
                f"Gradescope's image has no `{program}`. Name the Ubuntu package that holds it, "
                "with: --apt PACKAGE"
            )
    # Every word counts, because `sh -c` hides its tools in an argument.
    words = [word for command in commands for word in re.split(r"[\s;&|]+", " ".join(command))]
    found = [name for word in words for name in _PACKAGES_OF.get(os.path.basename(word), ())]
    own = LANGUAGES[language.name].ubuntu_packages(language, _uses(assignment))
    return sorted({*_ALWAYS, *own, *found, *extra})


def by_name(language: Language) -> Language:
    """A known tool lies elsewhere on another machine, so its path here is dropped."""

    def portable(command: Sequence[str]) -> Sequence[str]:
        tool = os.path.basename(command[0]) if command and os.path.isabs(command[0]) else ""
        return [tool, *command[1:]] if tool in (*_IN_THE_IMAGE, *_PACKAGES_OF) else command

    return language._replace(build=portable(language.build), run=portable(language.run))


def as_on_gradescope(language: Language) -> Language:
    return language._replace(version=language.version or IMAGE_PYTHON)


def with_pinned_packages(language: Language) -> Language:
    if not language.packages:
        return language
    installer, python = LANGUAGES[language.name].installer_module(), as_on_gradescope(language)
    return language._replace(packages=installer.pinned(language.packages, python.version))


def other_python(language: Language) -> str:
    """The release of Python to install, or "" if the image's own is the one."""
    return _PYTHON_RELEASES.get(language.version, "")


def python_requirements(assignment: Assignment) -> list[str]:
    """Exact versions, so that building the image again changes no verdict."""
    pins, uses = LANGUAGES[assignment.language.name].pins, _uses(assignment)
    return list(dict.fromkeys([*_PINS, *(pin for use in pins if use in uses for pin in pins[use])]))


def _uses(assignment: Assignment) -> set[str]:
    """Its rules and kinds of case."""
    alone = [case._replace(trials=[trial]) for case in assignment.cases for trial in case.trials]
    checks = [case.trials[0].check for case in alone]
    return {"", *(case.kind for case in alone), *(c.name for c in checks if isinstance(c, Rule))}
