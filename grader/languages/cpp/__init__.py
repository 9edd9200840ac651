"""C++."""

from grader.languages.cpp import sources
from grader.languages.descriptor import Descriptor

DESCRIPTOR = Descriptor(
    "grader.languages.cpp.program:CppProgram",
    suffixes=(*sources.UNITS, ".h", ".hh", ".hpp", ".hxx", ".inc", ".inl", ".ipp", ".tpp"),
    parts=sources.parts,
    can_start=sources.has_main,
    spans_folders=True,
    compiled_suffixes=(".exe", ".gch", ".o", ".obj", ".pch", ".pdb"),
)
