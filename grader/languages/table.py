"""The languages, by their name in a case file."""

import importlib

from grader.languages.descriptor import Descriptor
from grader.languages.program import Program
from grader.model.assignment import Language

# Each is a folder beside this file.
NAMES = [
    "python",
    "cpp",
    "c",
    "java",
    "commands",
]
LANGUAGES: dict[str, Descriptor] = {
    name: importlib.import_module(f"grader.languages.{name}").DESCRIPTOR for name in NAMES
}


def program_class(language: Language) -> type[Program]:
    return LANGUAGES[language.name].program_class()
