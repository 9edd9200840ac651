"""Code that calls a C++ function. The compiler supplies the types of its parameters."""

import re
from collections.abc import Sequence
from pathlib import Path

from grader.languages import arguments
from grader.languages.native import sources
from grader.languages.native.harness import Stub, opening
from grader.model.checks import Call
from grader.model.source import Source

# What a value passes as where the declaration leaves that open, as an overload or a template does.
_HOLDERS = {"array": "List", "string": "Text", "char": "Letter"}


def stub(call: Call) -> Stub:
    function = call.function
    kinds = arguments.kinds(call.inputs)
    holders = [re.sub(r"\w+", lambda word: _HOLDERS.get(word[0], word[0]), k) for k in kinds]
    names = [f"grader_{number}" for number in range(len(kinds))]
    reads = [
        f"Argument<{number}, Declared, {holder}> {name}; take({name});"
        for number, (holder, name) in enumerate(zip(holders, names, strict=True))
    ]
    after = [f"reply += ','; put({name});" for name in names if call.in_place]
    code = " ".join(
        [*reads, f"answer([&] {{ return ::{function}({', '.join(names)}); }});", *after]
    )
    if call.raises:
        catches = (
            f'catch (const {kind} &error) {{ caught("{kind}", &error); }}' for kind in call.raises
        )
        code = f"using namespace std; try {{ {code} }} {' '.join(catches)}"
    declared = f"""
#ifdef {function}
using Declared = Types<>;
#else
auto probe = [](auto any) -> decltype(parameters(any, ::{function})) {{ return {{}}; }};
using Declared = decltype(declared(probe, 0));
#endif
"""
    return Stub(function, declared + code)


def additions(stubs: Sequence[Stub], program: Source, units: Sequence[str]) -> dict[str, str]:
    cases = "".join(f"case {n}: {{ {each.code} break; }}\n" for n, each in enumerate(stubs))
    lists = "#define GRADER_LISTS\n" if "List<" in cases else ""
    lists += "#include <stdexcept>\n" if " catch " in cases else ""
    template = Path(__file__).with_name("harness.hpp").read_text(encoding="utf-8")
    # A macro may stand for a function to call.
    start = opening(program, kept=lambda macro: f" ::{macro}(" in cases)
    definers = (unit for unit in units if sources.defines(program.files[unit], stubs[0].function))
    host = next(definers, program.main) if len(units) > 1 else program.main
    return {host: f"{start}{lists}{template.replace('/*CASES*/', cases)}"}
