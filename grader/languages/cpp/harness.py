"""Code that is appended to a C++ program so that its functions can be called directly.

It runs before `main` when an environment variable asks for it, so `main` needs no renaming.
It stands after the student's code, so its includes hide none that they forgot.
"""

import functools
import json
import re
from collections.abc import Sequence
from pathlib import Path
from typing import Any, NamedTuple

from grader.model.checks import Call
from grader.model.source import Source

# The name under which the compiler reports this code.
FILE = "<call>"
INPUTS = "_calls.txt"
CHOICE = "GRADER_CALL"
# If this is set, what a function prints is kept, after the text of this variable.
DIVIDER = "GRADER_DIVIDER"
_SAMPLE_LINES = 200
_MACRO = re.compile(r"^[ \t]*#[ \t]*define[ \t]+([A-Za-z]\w*)", re.MULTILINE | re.ASCII)


class Stub(NamedTuple):
    function: str
    # Statements that read one call's arguments, make the call and reply.
    code: str


def stub(call: Call) -> Stub:
    code = _stub(call.function, call.inputs, call.in_place)
    if call.raises:
        catches = (
            f'catch (const {kind} &error) {{ caught("{kind}", &error); }}' for kind in call.raises
        )
        code = f"using namespace std; try {{ {code} }} {' '.join(catches)}"
    return Stub(call.function, code)


def source(stubs: Sequence[Stub], program: Source) -> str:
    if not stubs:
        return ""
    cases = "".join(f"case {n}: {{ {each.code} break; }}\n" for n, each in enumerate(stubs))
    lists = "#define GRADER_LISTS\n" if "List<" in cases else ""
    lists += "#include <stdexcept>\n" if " catch " in cases else ""
    template = Path(__file__).with_name("harness.hpp").read_text(encoding="utf-8")
    # The student's macros must not rewrite this code, unless one stands for a function to call.
    macros = {name for text in program.files.values() for name in _MACRO.findall(text)}
    undo = "".join(f"#undef {name}\n" for name in sorted(macros) if f" ::{name}(" not in cases)
    return f'\n\n#line 1 "{FILE}"\n{undo}{lists}{template.replace("/*CASES*/", cases)}'


def argument_types(inputs: str) -> list[str]:
    # Texts are all alike, but any one number may be the large or the broken one.
    lines = (
        inputs.split("\n")
        if re.search(r"\d", inputs)
        else inputs.split("\n", _SAMPLE_LINES)[:_SAMPLE_LINES]
    )
    return [_type(column) for column in zip(*json.loads(f"[{','.join(lines)}]"), strict=True)]


@functools.lru_cache(maxsize=256)
def _stub(function: str, inputs: str, in_place: bool) -> str:
    types = argument_types(inputs)
    names = [f"grader_{number}" for number in range(len(types))]
    reads = [f"{kind} {name}; take({name});" for kind, name in zip(types, names, strict=True)]
    after = [f"reply += ','; put({name});" for name in names if in_place]
    return " ".join(
        [*reads, f"answer([&] {{ return ::{function}({', '.join(names)}); }});", *after]
    )


def _type(values: Sequence[Any]) -> str:
    kinds = set(map(type, values))
    if kinds == {list}:
        return f"List<{_type([item for value in values for item in value])}>"
    if kinds == {str}:
        return "Letter" if all(len(value) == 1 for value in values) else "Text"
    if kinds == {bool}:
        return "bool"
    if float in kinds:
        return "double"
    fits = all(-(1 << 31) <= value < 1 << 31 for value in values if isinstance(value, int))
    return "int" if fits else "long long"
