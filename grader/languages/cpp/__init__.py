"""C++."""

from typing import Any

from grader.languages.descriptor import OUTLINE_RULES
from grader.languages.native.descriptor import describe
from grader.languages.native.dialect import Dialect

DIALECT = Dialect(
    "C++",
    "c++",
    units=(".cpp", ".cc", ".cxx", ".c++"),
    variable="CXX",
    compilers=("g++", "clang++", "c++"),
    ubuntu_packages=("g++",),
    # C++17 builds faster and accepts old habits.
    standards=(("gnu++17", "gnu++1z", "gnu++11"), ("gnu++2b", "gnu++2a")),
    grammar="tree_sitter_cpp",
    proof="#include <iostream>\nint f(int);\nint f(int x) { return x; }\n"
    "int main() { delete new int; }\n",
    precompiled="iostream",
    too_old_for_calls=r"-ansi|-std=\w+\+\+(98|03|0x|11|1y|14)",
)


def _refusal(value: Any) -> str:
    if isinstance(value, list):
        return next(filter(None, map(_refusal, value)), "")
    fits = isinstance(value, str | int | float)
    return "" if fits else "C++ arguments can be text, numbers, truths, and lists of those."


DESCRIPTOR = describe(DIALECT, "grader.languages.cpp.program:CppProgram")._replace(
    suffixes=(*DIALECT.units, ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"),
    idle_program="int main() {{}}\n",
    rules=(*OUTLINE_RULES, "goes_through", "no_containers", "only_classes"),
    keys=("build", "call", "leaks", "raises", "sanitize", "scaled_by"),
    standards=r"(c|gnu)\+\+\d\w",
    refuses_argument=_refusal,
    pins={"": ("tree-sitter==0.26.1", "tree-sitter-cpp==0.23.4")},
)
