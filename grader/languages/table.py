"""The languages, by their name in a case file."""

from grader.languages import commands, cpp, python
from grader.languages.descriptor import Descriptor
from grader.languages.program import Program
from grader.model.assignment import Language

LANGUAGES: dict[str, Descriptor] = {
    "python": python.DESCRIPTOR,
    "cpp": cpp.DESCRIPTOR,
    "commands": commands.DESCRIPTOR,
}


def program_class(language: Language) -> type[Program]:
    return LANGUAGES[language.name].program_class()
