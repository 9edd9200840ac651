"""C."""

from typing import Any

from grader.languages.descriptor import OUTLINE_RULES
from grader.languages.native.descriptor import describe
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


DESCRIPTOR = describe(DIALECT, "grader.languages.c.program:CProgram")._replace(
    suffixes=(*DIALECT.units, ".h", ".inc"),
    idle_program="int main(void) {{ return 0; }}\n",
    rules=(*OUTLINE_RULES, "goes_through"),
    keys=("build", "call", "leaks", "length", "sanitize", "scaled_by"),
    standards=r"(c|gnu)\d\w",
    refuses_argument=_refusal,
    pins={"": ("tree-sitter==0.26.1", "tree-sitter-c==0.24.2")},
)
