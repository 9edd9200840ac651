"""What Gradescope's image must be given before it can grade an assignment."""

import os
import re
from collections.abc import Sequence

from grader.assignment import catalog
from grader.model.assignment import Assignment, Language, Rule
from grader.model.errors import GraderError

_ALWAYS = ("python3", "python3-venv", "libseccomp2")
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
    tools = [*map(os.path.basename, words), *["g++"] * (language.name == "cpp")]
    found = [package for tool in tools for package in _PACKAGES_OF.get(tool, ())]
    return sorted({*_ALWAYS, *found, *extra})


def by_name(language: Language) -> Language:
    """A known tool lies elsewhere on another machine, so its path here is dropped."""

    def portable(command: Sequence[str]) -> Sequence[str]:
        tool = os.path.basename(command[0]) if command and os.path.isabs(command[0]) else ""
        return [tool, *command[1:]] if tool in (*_IN_THE_IMAGE, *_PACKAGES_OF) else command

    return language._replace(build=portable(language.build), run=portable(language.run))


def python_requirements(assignment: Assignment) -> list[str]:
    """The grader's own ranges. Versions pinned here might not exist for the image's Python."""
    checks = [trial.check for case in assignment.cases for trial in case.trials]
    names = ["pexpect"]
    if any(isinstance(check, Rule) and check.name == "mypy" for check in checks):
        names.append("mypy")
    if assignment.language.name == "cpp":
        names += ["tree-sitter", "tree-sitter-cpp"]
    lines = (catalog.home() / "requirements.txt").read_text(encoding="utf-8").splitlines()
    return [line for line in lines if re.split(r"[^\w-]", line)[0] in names]
