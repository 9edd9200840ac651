"""Every program that is one small fault away from the reference, each with a lasting name."""

import collections
import difflib
import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.authoring.changes import Change, Span
from grader.model.assignment import Language, Source
from grader.model.errors import GraderError
from grader.model.text import printable

CPP_SUFFIXES = (".cpp", ".cc", ".cxx", ".c++")


class Mutant(NamedTuple):
    name: str
    file: str
    source: Source

    def diff(self, reference: Source) -> list[str]:
        old, new = (each.files[self.file].splitlines() for each in (reference, self.source))
        return list(difflib.unified_diff(old, new, self.file, self.file, n=2, lineterm=""))


def mutants_of(reference: Source, language: Language) -> list[Mutant]:
    find = _finder(reference, language)
    mutants = []
    times_named: collections.Counter[str] = collections.Counter()
    for file, text in reference.files.items():
        source = text.encode()
        seen = {source}
        for change in sorted(find(source), key=lambda change: change.span.start):
            start, end = change.span
            mutated = source[:start] + change.new.encode() + source[end:]
            if mutated in seen:
                continue
            seen.add(mutated)
            name = f"{file}: " * (file != reference.main) + _name(change, source)
            times_named[name] += 1
            name += f" ({times_named[name]})" * (times_named[name] > 1)
            files = {**reference.files, file: mutated.decode()}
            mutants.append(Mutant(name, file, reference._replace(files=files)))
    return mutants


def _finder(reference: Source, language: Language) -> Callable[[bytes], Iterator[Change]]:
    suffix = os.path.splitext(reference.main)[1].lower()
    if language.name == "cpp" or suffix in (*CPP_SUFFIXES, ".c"):
        from grader.authoring import cpp_changes

        return cpp_changes.find
    if language.name == "python" or suffix == ".py":
        from grader.authoring import python_changes

        return python_changes.find
    raise GraderError(
        f"Mutants can be made of Python, C++ and C, but not of {reference.main}. "
        "List wrong programs as samples or mistakes, and run verify without --mutate."
    )


def _name(change: Change, source: bytes) -> str:
    """Such as `total: return {0 => 1};`. It has no line number, so other edits leave it alone."""
    start, end = change.span
    before = Span(source.rfind(b"\n", 0, start) + 1, start).of(source).lstrip()
    after = source[end:].partition(b"\n")[0].decode()
    line = f"{before}{{{change.span.of(source)} => {change.new}}}{after}"
    return printable(" ".join(f"{change.function or 'top level'}: {line}".split()))
