"""The languages, by their name in a case file."""

import importlib
from collections.abc import Iterator, Mapping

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


class _Languages(Mapping[str, Descriptor]):
    """A run loads only the language that it uses."""

    def __getitem__(self, name: str) -> Descriptor:
        if name not in NAMES:
            raise KeyError(name)
        descriptor: Descriptor = importlib.import_module(f"grader.languages.{name}").DESCRIPTOR
        return descriptor

    def __iter__(self) -> Iterator[str]:
        return iter(NAMES)

    def __len__(self) -> int:
        return len(NAMES)


LANGUAGES = _Languages()


def program_class(language: Language) -> type[Program]:
    return LANGUAGES[language.name].program_class()
