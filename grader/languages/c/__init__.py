"""C."""

import functools
from typing import Any

from grader.languages.descriptor import OUTLINE_RULES, Descriptor
from grader.languages.native import sources
from grader.languages.native.dialect import Dialect
from grader.model import values

# GCC 14 and clang 16 refuse these, which Gradescope's compiler only warns of.
_OLD_HABITS = "implicit-function-declaration implicit-int int-conversion incompatible-pointer-types"

DIALECT = Dialect(
    "C",
    "c",
    units=(".c",),
    variable="CC",
    compilers=("gcc", "clang", "cc"),
    ubuntu_packages=("gcc", "libc6-dev"),
    standards=(("gnu17", "gnu11"), ("gnu2x",)),
    grammar="tree_sitter_c",
    proof="#include <stdlib.h>\nint f(int);\nint f(int x) { return x; }\n"
    "int main(void) { free(malloc(1)); return 0; }\n",
    options=("-lm",),
    lenient=tuple(f"-Wno-error={name}" for name in _OLD_HABITS.split()),
)


def _refusal(value: Any) -> str:
    is_python = any(map(values.tag_of, values.parts(value)))
    return (
        "C arguments can be text, numbers, truths, null, lists and mappings." if is_python else ""
    )


DESCRIPTOR = Descriptor(
    DIALECT.title,
    "grader.languages.c.program:CProgram",
    suffixes=(*DIALECT.units, ".h", ".inc"),
    idle_program="int main(void) {{ return 0; }}\n",
    parts=functools.partial(sources.parts, DIALECT.units),
    can_start=sources.has_main,
    spans_folders=True,
    compiled_suffixes=sources.COMPILED,
    rules=(*OUTLINE_RULES, "goes_through"),
    keys=("build", "call", "leaks", "length", "sanitize", "scaled_by"),
    standards=r"(c|gnu)\d\w",
    refuses_argument=_refusal,
    grammar=DIALECT.grammar,
    experiments="grader.languages.native.experiments:NativeExperiments",
    changes="grader.languages.tree_changes:find",
    changes_suffixes=DIALECT.units,
    needs="a C compiler",
    ubuntu_packages=lambda *_: DIALECT.ubuntu_packages,
    pins={"": ("tree-sitter==0.26.1", "tree-sitter-c==0.24.2")},
)
