"""What tells C from C++, for the code that serves both."""

from collections.abc import Sequence
from typing import NamedTuple


class Dialect(NamedTuple):
    title: str
    # For the compiler's -x.
    option: str
    # How the names of the files that are compiled end.
    units: Sequence[str]
    # The variable that names a compiler, and the ones to look for without it.
    variable: str
    compilers: Sequence[str]
    ubuntu_packages: Sequence[str]
    # The usual standard, and a newer one for programs that need it. Each is the first of its
    # spellings that the compiler knows.
    standards: Sequence[Sequence[str]]
    # The module of its tree-sitter grammar.
    grammar: str
    # A correct program that uses the library, and is free of warnings.
    proof: str
    # For every build, and for one that the course gives no flags for.
    options: Sequence[str] = ()
    lenient: Sequence[str] = ()
    # A slow header that most programs start with.
    precompiled: str = ""
    # Standards under which the code that calls a function cannot be built, as a regex.
    too_old_for_calls: str = "(?!)"
