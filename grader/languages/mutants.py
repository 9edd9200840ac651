"""Every program that is one small fault away from the reference, each with a lasting name."""

import collections
import difflib
import os
from collections.abc import Callable, Iterator
from typing import NamedTuple

from grader.languages.changes import Change, Span
from grader.languages.table import LANGUAGES
from grader.model.assignment import Language
from grader.model.errors import GraderError
from grader.model.source import Source
from grader.model.text import printable


class Mutant(NamedTuple):
    name: str
    file: str
    source: Source
    function: str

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
            name = ("" if file == reference.main else f"{file}: ") + _name(change, source)
            times_named[name] += 1
            name += f" ({times_named[name]})" if times_named[name] > 1 else ""
            files = {**reference.files, file: mutated.decode()}
            mutants.append(Mutant(name, file, reference._replace(files=files), change.function))
    return mutants


def _finder(reference: Source, language: Language) -> Callable[[bytes], Iterator[Change]]:
    suffix = os.path.splitext(reference.main)[1].lower()
    able = [each for each in LANGUAGES.values() if each.changes]
    by_suffix = (each for each in able if suffix in each.changes_suffixes)
    own = LANGUAGES[language.name]
    if chosen := own if own.changes else next(by_suffix, None):
        return chosen.find_changes
    suffixes = dict.fromkeys(each for language in able for each in language.changes_suffixes)
    raise GraderError(
        f"Mutants can be made of files that end in {', '.join(suffixes)}, but not of "
        f"{reference.main}. "
        "List wrong programs as samples or mistakes, and run verify without --mutate."
    )


def _name(change: Change, source: bytes) -> str:
    """Such as `total: return {0 => 1};`. It has no line number, so other edits leave it alone."""
    start, end = change.span
    before = Span(source.rfind(b"\n", 0, start) + 1, start).of(source).lstrip()
    after = source[end:].partition(b"\n")[0].decode()
    line = f"{before}{{{change.span.of(source)} => {change.new}}}{after}"
    return printable(" ".join(f"{change.function or 'top level'}: {line}".split()))
