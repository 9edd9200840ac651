"""Whether a language's parser is installed. A kit can do without, and says what it left out."""

import importlib.util

from grader.model.errors import ToolMissingError


def require(title: str, grammar: str) -> None:
    name, present, command = row(title, grammar)
    if not present:
        raise ToolMissingError(f"The {name} is missing. Install it: {command}")


def row(title: str, grammar: str) -> tuple[str, bool, str]:
    """For `doctor`."""
    present = all(map(importlib.util.find_spec, ("tree_sitter", grammar)))
    command = f"python -m pip install tree-sitter {grammar.replace('_', '-')}"
    return f"{title} parser", present, "" if present else command
