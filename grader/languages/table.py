"""The languages, by their name in a case file."""

from grader.languages.commands import CommandsProgram
from grader.languages.cpp import CppProgram
from grader.languages.program import Program
from grader.languages.python import PythonProgram

LANGUAGES: dict[str, type[Program]] = {
    "python": PythonProgram,
    "cpp": CppProgram,
    "commands": CommandsProgram,
}
