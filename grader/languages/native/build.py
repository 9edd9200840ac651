"""Compile a program in the sandbox."""

import functools
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.execution.records import Job, Run
from grader.execution.sandbox import Sandbox
from grader.languages.compiled import MOST_BUILT_BYTES, OURS
from grader.languages.native import compiler, sources
from grader.languages.native.dialect import Dialect
from grader.languages.native.harness import Harness, Stub
from grader.languages.native.library import HEADERS
from grader.model.assignment import Language
from grader.model.checks import LEAKS, LOCATE, Sanitize
from grader.model.source import Source
from grader.model.text import encode_files

BINARY = "_program.exe"
SANITIZER_SETTINGS = {
    # The leak checker needs ptrace. See leaks.h.
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:quarantine_size_mb=16:print_legend=0"
    ":redzone=128:allow_addr2line=1",
    "UBSAN_OPTIONS": "print_stacktrace=1:allow_addr2line=1",
}
_HEADERS = {
    # Only GCC's library has this one. Gradescope has it, so a student's own machine must too.
    f"{OURS}/bits/stdc++.h": "".join(
        f"#if __has_include(<{name}>)\n#include <{name}>\n#endif\n" for name in HEADERS
    ),
    # ASan guards only the end of a global, so the first one needs another before it.
    f"{OURS}/guard.h": "static char _grader_guard __attribute__((used));\n",
}
# The library's own copy of this is not sanitized, so printing words[-1] would go unseen.
_SANITIZED_OUTPUT = """
#if defined(_GLIBCXX_OSTREAM) && defined(_GLIBCXX_STRING) && !defined(string)
template std::ostream &std::operator<<(std::ostream &, const std::string &);
#endif
"""


class Build(NamedTuple):
    run: Run
    units: Sequence[str]
    # The calls that are built into it.
    stubs: Sequence[Stub] = ()

    @property
    def is_final(self) -> bool:
        return self.run.succeeded or bool(self.run.stop)


class Builder(NamedTuple):
    dialect: Dialect
    language: Language
    # With the author's files.
    source: Source
    sandbox: Sandbox
    write_harness: Harness
    # Then one attempt is made, and goes on past its errors.
    wants_every_error: bool = False

    @property
    def is_strict(self) -> bool:
        """Whether the course says how to build. Our own code is then kept out of that build."""
        return bool(self.language.flags or self.language.standard)

    def unit_choices(self) -> list[list[str]]:
        return sources.unit_choices(self.source, self.dialect.units, self.language.files)

    def build(
        self, stubs: Sequence[Stub] = (), at_least: Sequence[Stub] = (), sanitize: Sanitize = False
    ) -> Build:
        """`at_least` are the calls to build in if `stubs` cannot all be."""
        failures = []
        for units in self.unit_choices():
            failures.append(self._build_units(units, tuple(stubs), tuple(at_least), sanitize))
            if failures[-1].is_final or "<edit " in failures[-1].run.stderr:
                return failures[-1]
        return failures[0]

    def warnings(self, units: Sequence[str]) -> str:
        """A run of its own, since the compiler sees what is uninitialised only as it optimises."""
        words = [*compiler.installed(self.dialect).command(self.language.standard), "-O1"]
        header = self._header(units, words)
        after = [*self.language.flags, "-Wall", "-Wextra", "-Wno-error", "-O1", "-S"]
        after += self.dialect.lenient
        return self.sandbox.run(self._job({}, units, [*words, *header], after)).stderr

    def _build_units(
        self,
        units: Sequence[str],
        stubs: tuple[Stub, ...],
        at_least: tuple[Stub, ...],
        sanitize: Sanitize,
    ) -> Build:
        """The quick way first."""
        tool = compiler.installed(self.dialect)
        standards = [self.language.standard] if self.language.standard else tool.standards
        header = self._header(units, tool.command(standards[0], bool(sanitize)))

        @functools.cache
        def attempt(standard: str, built_in: tuple[Stub, ...], *short_cut: str) -> Build:
            return self._attempt(units, standard, built_in, sanitize, short_cut)

        made = attempt(standards[0], stubs, *header)
        if made.is_final or (self.wants_every_error and "<edit " in made.run.stderr):
            return made
        from grader.languages.native import build_errors

        if error := build_errors.first_own(self.source, made.run.stderr):
            again = attempt(standards[-1], stubs)
            if error == build_errors.first_own(self.source, again.run.stderr):
                return again
            made = again
        for standard in standards:
            if not made.is_final:
                made = attempt(standard, at_least)
        return made

    def _attempt(
        self,
        units: Sequence[str],
        standard: str,
        stubs: Sequence[Stub],
        sanitize: Sanitize,
        short_cut: Sequence[str],
    ) -> Build:
        tool = compiler.installed(self.dialect)
        added = dict(self.write_harness(stubs, self.source, units)) if stubs else {}
        host = next(iter(added), self.source.main)
        words = [*tool.command(standard, bool(sanitize)), *tool.link_options, *short_cut]
        after = [*self.language.flags, "-o", BINARY]
        if stubs or sanitize or not self.language.flags:
            after += ["-w", *self.dialect.lenient]
        if stubs and re.search(self.dialect.too_old_for_calls, " ".join([*words, *after])):
            after.append(f"-std={tool.standards[0]}")
        if self.wants_every_error:
            after += ["-w", "-ferror-limit=0" if tool.is_clang else "-fmax-errors=0"]
        if sanitize:
            added[host] = _SANITIZED_OUTPUT + added.get(host, "")
            after += ["-O0", "-include", f"{OURS}/guard.h"]
        if sanitize == LOCATE and tool.can_fill_variables:
            after.append(compiler.FILL_VARIABLES)
        if sanitize == LEAKS:
            added[f"{OURS}/leaks.h"] = Path(__file__).with_name("leaks.h").read_text("utf-8")
            after.append("-DGRADER_LEAKS")
        # The harness starts as its file's globals are made, so the other files' must come first.
        order = sorted(
            dict.fromkeys([*units, *added]),
            key=lambda unit: (unit == host) != tool.starts_last_unit_first,
        )
        job = self._job(added, order, words, after)
        run = self.sandbox.run(job._replace(collect=f"./{BINARY}", reply_bytes=MOST_BUILT_BYTES))
        return Build(run, units, stubs)

    def _header(self, units: Sequence[str], words: Sequence[str]) -> list[str]:
        if self.is_strict:
            return []
        texts = map(self.source.files.__getitem__, units)
        return compiler.precompiled_header(self.dialect, texts, words, self.sandbox)

    def _job(
        self,
        added: Mapping[str, str],
        units: Sequence[str],
        words: Sequence[str],
        after: Sequence[str],
    ) -> Job:
        files = self.source.files
        longer = {path: f"{files.get(path, '')}\n{text}" for path, text in added.items()}
        search = ["-idirafter", OURS, *sources.search_options(self.source)]
        named = ["-x", self.dialect.option, *(f"./{unit}" for unit in units)]
        command = [*words, *search, *named, *self.dialect.options, *after]
        return Job(encode_files({**files, **longer, **_HEADERS}), command)
