"""C++."""

from typing import Any

from grader.languages.cpp import sources
from grader.languages.descriptor import OUTLINE_RULES, Descriptor


def _refusal(value: Any) -> str:
    if isinstance(value, list):
        return next(filter(None, map(_refusal, value)), "")
    fits = isinstance(value, str | int | float)
    return "" if fits else "C++ arguments can be text, numbers, truths, and lists of those."


DESCRIPTOR = Descriptor(
    "C++",
    "grader.languages.cpp.program:CppProgram",
    suffixes=(*sources.UNITS, ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"),
    idle_program="int main() {{}}\n",
    parts=sources.parts,
    can_start=sources.has_main,
    spans_folders=True,
    compiled_suffixes=(".exe", ".gch", ".o", ".obj", ".pch", ".pdb"),
    rules=(*OUTLINE_RULES, "goes_through", "no_containers", "only_classes"),
    keys=("call", "sanitize", "scaled_by"),
    refuses_argument=_refusal,
    changes="grader.languages.cpp.changes:find",
    changes_suffixes=(*sources.UNITS, ".c"),
    needs="a C++ compiler",
    ubuntu_packages=("g++",),
    pins={"": ("tree-sitter==0.26.1", "tree-sitter-cpp==0.23.4")},
)
