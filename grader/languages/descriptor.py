"""All that the rest of the grader knows of a language. It is cheap to import."""

import importlib
from collections.abc import Callable, Collection, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any, NamedTuple

from grader.languages import tools
from grader.languages.program import Program
from grader.model.assignment import Language

if TYPE_CHECKING:
    from grader.languages.changes import Change

# Gives the text of a file, by its path.
Read = Callable[[str], str]

_NO_EXPERIMENTS = "grader.languages.experiments:Experiments"
# The rules that need only an outline of the source.
OUTLINE_RULES = (
    "builds calls comments first_function forbid has_test max_function_lines min_functions "
    "starts_with".split()
)


def _all_together(main: str, paths: Collection[str], read: Read) -> list[str]:
    return [main, *sorted(set(paths) - {main})]


class Descriptor(NamedTuple):
    """Code that is slow to import is named as "module:name", and loaded when it is needed."""

    title: str
    # Its `Program`, which builds, runs, calls, outlines, and reads crashes.
    program: str
    # How the names of its source files end.
    suffixes: Sequence[str] = ()
    # A program that does nothing. `{functions}` may stand for some that do nothing either.
    idle_program: str = ""
    idle_function: str = ""
    # Of the given source files, those that make one program with the main one, which is first.
    parts: Callable[[str, Collection[str], Read], list[str]] = _all_together
    # Whether a file with this text can be the main one.
    can_start: Callable[[str], bool] = lambda text: True
    # Whether a program may lie in folders beside that of its main file, as src and include do.
    spans_folders: bool = False
    # The folder that a program starts at, given that of its main file and that file's text.
    top_folder: Callable[[str, str], str] = lambda folder, text: folder
    # Whether every part of a program is named by another. In Java only a case may name a class.
    names_its_parts: bool = True
    # Files that would be run or compiled in place of source, which no rule could read.
    compiled_suffixes: Sequence[str] = ()
    rules: Sequence[str] = ("builds",)
    # The keys of a case file that only some languages can honour, such as call and sanitize.
    keys: Sequence[str] = ()
    # A regex for the standards that an assignment may name.
    standards: str = "(?!)"
    # The module that lists and runs the tests of a `suite`.
    suites: str = ""
    # The module that pins and installs an assignment's `packages`.
    installer: str = ""
    # Its `Experiments`, with which a diagnosis finds the place of a fault.
    experiments: str = _NO_EXPERIMENTS
    # The module of its tree-sitter grammar, if it has one.
    grammar: str = ""
    # Why a function cannot be given this argument, or "" if it can.
    refuses_argument: Callable[[Any], str] = lambda value: ""
    # What finds the small faults that can be made in a file, and in files with which suffixes.
    changes: str = ""
    changes_suffixes: Sequence[str] = ()
    # What a student needs besides Python, in a kit's README.
    needs: str = ""
    # For an assignment that uses these rules and kinds of case.
    ubuntu_packages: Callable[[Language, Collection[str]], Sequence[str]] = lambda *_: ()
    # Exact versions from PyPI, by the rule or kind of case that needs them. "" is for any.
    pins: Mapping[str, Sequence[str]] = {}

    def program_class(self) -> type[Program]:
        found: type[Program] = _load(self.program)
        return found

    def new_experiments(self) -> Any:
        """A kit may lack the parser."""
        can_read = not self.grammar or tools.parser_row(self.title, self.grammar)[1]
        return _load(self.experiments if can_read else _NO_EXPERIMENTS)(self.grammar)

    def suite_module(self) -> Any:
        return importlib.import_module(self.suites)

    def installer_module(self) -> Any:
        return importlib.import_module(self.installer)

    def find_changes(self, source: bytes) -> "Iterator[Change]":
        found: Iterator[Change] = _load(self.changes)(source, self.grammar)
        return found


def _load(path: str) -> Any:
    module, _, name = path.partition(":")
    return getattr(importlib.import_module(module), name)
