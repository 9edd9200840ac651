"""The languages, by their name in a case file."""

import importlib

from grader.languages.program import Program
from grader.model.assignment import Language

# Each is in the module of that name, which is imported only when it is asked for.
_CLASSES = {"python": "PythonProgram", "cpp": "CppProgram", "commands": "CommandsProgram"}


def program_class(language: Language) -> type[Program]:
    module = importlib.import_module(f"grader.languages.{language.name}")
    found: type[Program] = getattr(module, _CLASSES[language.name])
    return found
