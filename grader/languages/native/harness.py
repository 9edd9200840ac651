"""What the code that calls a C function has in common with that for C++.

It is appended to the student's file, so that it sees what is static there and hides no #include
that was forgotten. It runs before `main` when a variable asks for it, so one build serves all.
"""

import re
from collections.abc import Callable, Mapping, Sequence
from typing import NamedTuple

from grader.model.source import Source

# The name under which the compiler reports this code.
FILE = "<call>"
CHOICE = "GRADER_CALL"
_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+([A-Za-z]\w*)", re.MULTILINE | re.ASCII)


class Stub(NamedTuple):
    function: str
    # Statements that read one call's arguments, make the call and reply.
    code: str
    # Where the function is defined, if that is known before the build.
    unit: str = ""
    # What `code` needs at the top level.
    definitions: Sequence[str] = ()


# For some stubs and the files that are compiled: the text to append to each, or to add to them.
Harness = Callable[[Sequence[Stub], Source, Sequence[str]], Mapping[str, str]]


def opening(program: Source, kept: Callable[[str], bool] = lambda macro: False) -> str:
    """The student's macros must not rewrite our code."""
    macros = {name for text in program.files.values() for name in _MACRO.findall(text)}
    undo = "".join(f"#undef {name}\n" for name in sorted(macros) if not kept(name))
    return f'\n\n#line 1 "{FILE}"\n{undo}'
