"""All that the rest of the grader knows of a language. It is cheap to import."""

import importlib
from collections.abc import Callable, Collection, Sequence
from typing import NamedTuple

from grader.languages.program import Program

# Gives the text of a file, by its path.
Read = Callable[[str], str]


class Descriptor(NamedTuple):
    # Its `Program`, as "module:class". It is imported only when a program is run.
    program: str
    # How the names of its source files end.
    suffixes: Sequence[str]
    # Of the given source files, those that make one program with the main one, which is first.
    parts: Callable[[str, Collection[str], Read], list[str]]
    # Whether a file with this text can be the main one.
    can_start: Callable[[str], bool] = lambda text: True
    # Whether a program may lie in folders beside that of its main file, as src and include do.
    spans_folders: bool = False
    # Files that would be run or compiled in place of source, which no rule could read.
    compiled_suffixes: Sequence[str] = ()

    def program_class(self) -> type[Program]:
        module, _, name = self.program.partition(":")
        found: type[Program] = getattr(importlib.import_module(module), name)
        return found
