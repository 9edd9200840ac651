"""What the descriptors of C and C++ have in common."""

import functools

from grader.languages.descriptor import Descriptor
from grader.languages.native import sources
from grader.languages.native.dialect import Dialect


def describe(dialect: Dialect, program: str) -> Descriptor:
    return Descriptor(
        dialect.title,
        program,
        parts=functools.partial(sources.parts, dialect.units),
        can_start=sources.has_main,
        spans_folders=True,
        compiled_suffixes=sources.COMPILED,
        grammar=dialect.grammar,
        experiments="grader.languages.native.experiments:NativeExperiments",
        changes="grader.languages.tree_changes:find",
        changes_suffixes=dialect.units,
        needs=f"a {dialect.title} compiler",
        ubuntu_packages=lambda *_: dialect.ubuntu_packages,
    )
