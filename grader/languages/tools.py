"""The tools that a language needs: whether they are installed, and where."""

import importlib.util
import os
from collections.abc import Callable

from grader.model.errors import ToolMissingError

# For `doctor`: a tool's name, whether it is there, and a remark.
Row = tuple[str, bool, str]


def installation(tool: str) -> list[str]:
    """What must be readable for a tool to run: the tree above its `bin`, unless that is a home."""
    found = []
    for path in (tool, os.path.realpath(tool)):
        folder = os.path.dirname(path)
        above = os.path.dirname(folder)
        shared = above in ("/", os.path.expanduser("~"), os.path.expanduser("~/.local"))
        found.append(above if os.path.basename(folder) == "bin" and not shared else path)
    return found


def row(name: str, find: Callable[[], str]) -> Row:
    try:
        return name, True, find()
    except ToolMissingError as error:
        return name, False, str(error)


def parser_row(title: str, grammar: str) -> Row:
    present = all(map(importlib.util.find_spec, ("tree_sitter", grammar)))
    command = f"python -m pip install {' '.join(parser_packages(grammar))}"
    return f"{title} parser", present, "" if present else command


def parser_packages(grammar: str) -> list[str]:
    return ["tree-sitter", grammar.replace("_", "-")]


def require_parser(title: str, grammar: str) -> None:
    """A kit can do without, and says what it left out."""
    name, present, command = parser_row(title, grammar)
    if not present:
        raise ToolMissingError(f"The {name} is missing. Install it: {command}")
