"""The student's own code with its macros expanded, and where each line of it came from."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from grader.execution.records import Job
from grader.languages.compiled import OURS
from grader.languages.explaining import own_path
from grader.languages.native import compiler, sources
from grader.languages.native.build import Builder
from grader.model.outline import Position, TooComplexError
from grader.model.source import Source
from grader.model.text import encode_files

# What `assert` turns into where NDEBUG has switched it off.
ASSERT_SWITCHED_OFF = "_assert_is_switched_off"
_ASSERT_HEADER = f"#undef assert\n#ifdef NDEBUG\n#define assert {ASSERT_SWITCHED_OFF}\n#endif\n"
_GAP = r"(?:[ \t\f\v\0]|/\*(?:[^*]|\*(?!/)){0,2000}\*/)*"
# A comment may also end just before a directive.
_DIRECTIVE = re.compile(
    rf"((?:^|\*/)[ \t\f\v\0]*)(?:#|%:){_GAP}"
    rf'(?:(?:line\b|\d|pragma{_GAP}GCC{_GAP}system_header).*|include{_GAP}[<"]([^>"\n]*)[>"])',
    re.MULTILINE,
)
_CONTINUED = re.compile(r"(?:^.*\\[ \t]*\n)+.*", re.MULTILINE)
_MARKER = re.compile(r'# (\d+) "(.*)"([ \d]*)$')
_MOST_OUTPUT_KB = 8000
# This is parsed in the grader's own memory.
_MOST_CHARACTERS = 600_000


class Unit(NamedTuple):
    text: str
    # One for each line of the text, and one more.
    positions: Sequence[Position]


def expand(builder: Builder, unit: str) -> Unit:
    source, language = builder.source, builder.language
    own = {path.rpartition("/")[2] for path in source.files}
    files = {path: _disarmed(text, own) for path, text in source.files.items()}
    tool = compiler.installed(builder.dialect)
    words = [*tool.words, f"-std={tool.standards[0]}", "-E", "-w", *sources.search_options(source)]
    words += [flag for flag in language.flags if flag.startswith(("-D", "-U", "-I"))]
    job = Job(
        encode_files({**files, f"{OURS}/assert.h": _ASSERT_HEADER}),
        [*words, "-x", builder.dialect.option, f"./{unit}"],
    )
    run = builder.sandbox.run(job._replace(limits=job.limits._replace(output_kb=_MOST_OUTPUT_KB)))
    # The program has been built, so an error here comes only from the headers that were left out.
    found = _own_lines(run.stdout, source, unit)
    if run.stop or len(found.text) > _MOST_CHARACTERS:
        raise TooComplexError(
            f"With its macros written out, {unit} is too large to check its rules."
        )
    if "fatal error" in run.stderr:
        raise TooComplexError(
            f"The #include lines of {unit} could not be followed to check its rules."
        )
    return found


def _disarmed(text: str, own: set[str]) -> str:
    """Without the library's headers, and without whatever could misplace or disown a line."""

    def join(lines: re.Match[str]) -> str:
        return re.sub(r"\\[ \t]*\n", "", lines[0]) + "\n" * lines[0].count("\n")

    def replace(directive: re.Match[str]) -> str:
        header = re.split(r"[/\\]", directive[2] or "")[-1]
        if header in own:
            return directive[0]
        asserts = header in ("assert.h", "cassert", "stdc++.h")
        kept = directive[1] + (f'#include "{OURS}/assert.h"' if asserts else "")
        # A comment that the directive opens must still be open.
        opened = "/*" if directive[0].rfind("/*") > directive[0].rfind("*/") else ""
        return kept + "\n" * directive[0].count("\n") + opened

    return _DIRECTIVE.sub(replace, _CONTINUED.sub(join, text))


def _own_lines(expanded: str, source: Source, unit: str) -> Unit:
    """Only the lines of a file that was entered by its absolute path are the library's."""
    lines, positions = [], []
    file, number = unit, 1
    in_library = [False]
    for line in expanded.split("\n"):
        if marker := _MARKER.match(line):
            flags, number = marker[3].split(), int(marker[1])
            if "1" in flags:
                in_library.append(bool(re.match(r"/(?!proc/|dev/|scratch/)|\w:", marker[2])))
            elif "2" in flags and len(in_library) > 1:
                in_library.pop()
            # The compiler escapes some characters of a name.
            file = own_path(source, marker[2]) or unit
            continue
        if not in_library[-1]:
            lines.append("" if line.startswith("#") else line)
            positions.append(Position(file, number))
        number += 1
    return Unit("\n".join(lines), [*positions, Position(unit, number)])
