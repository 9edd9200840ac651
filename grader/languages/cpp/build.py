"""Compile a C++ program in the sandbox, and tell its faults from those of the compiler."""

import functools
from collections.abc import Sequence
from typing import NamedTuple

from grader.execution.records import MB, Job, Run
from grader.execution.sandbox import Sandbox
from grader.languages.cpp import compiler, errors, harness, sources
from grader.languages.cpp.library import HEADERS
from grader.model.checks import Call
from grader.model.errors import GraderError, ToolMissingError
from grader.model.source import Source
from grader.model.text import encode_files

BINARY = "_program.exe"
SANITIZER_SETTINGS = {
    # The leak checker needs ptrace, and a leak at exit is no error.
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:quarantine_size_mb=16:print_legend=0"
    ":redzone=128",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
_OURS = "_grader"
# Only GCC's library has this header. Gradescope has it, so a student's own machine must too.
_ALL_HEADERS = "".join(f"#if __has_include(<{h}>)\n#include <{h}>\n#endif\n" for h in HEADERS)
# ASan guards only the end of a global, so the first one needs another before it.
_GUARD = "static char _grader_guard __attribute__((used));\n"
# The library's own copy of this is not sanitized, so printing words[-1] would go unseen.
_SANITIZED_OUTPUT = """
#if defined(_GLIBCXX_OSTREAM) && defined(_GLIBCXX_STRING) && !defined(string)
template std::ostream &std::operator<<(std::ostream &, const std::string &);
#endif
"""
_PROOF = "#include <iostream>\nint f(int x) { return x; }\nint main() { delete new int; }\n"


class Build(NamedTuple):
    run: Run
    units: Sequence[str]
    # The calls that are built into it.
    stubs: Sequence[harness.Stub] = ()

    @property
    def is_final(self) -> bool:
        return self.run.succeeded or bool(self.run.stop)


def build(
    source: Source,
    sandbox: Sandbox,
    stubs: Sequence[harness.Stub],
    at_least: Sequence[harness.Stub] = (),
    sanitize: bool = False,
) -> Build:
    """`at_least` are the calls to build in if `stubs` cannot all be."""
    failures = []
    for units in sources.unit_choices(source):
        failures.append(_build_units(source, units, sandbox, stubs, at_least, sanitize))
        if failures[-1].is_final:
            return failures[-1]
    return failures[0]


def warnings(source: Source, units: Sequence[str], sandbox: Sandbox) -> str:
    """A run of its own, because a build without -w would accept fewer programs."""
    header = compiler.precompiled_header(map(source.files.__getitem__, units), sandbox, False)
    words = [*compiler.installed().command(), *header, "-Wreturn-type", "-Wuninitialized", "-S"]
    return sandbox.run(_job(source, units, words)).stderr


def prove_working(sandbox: Sandbox, sanitize: bool = False, calls: bool = False) -> None:
    """Before a failure is charged to a student, show that a correct program builds and starts."""
    stubs = [harness.stub(Call("f", ["x"], "[1]"))] if calls else []
    source = Source("proof.cpp", {"proof.cpp": _PROOF})
    run = _build_units(source, [source.main], sandbox, stubs, stubs, sanitize).run
    if run.succeeded:
        proof = Job(run.collected(), [f"./{BINARY}"], environment=SANITIZER_SETTINGS)
        run = sandbox.run(proof._replace(maps_freely=sanitize))
    if run.succeeded or run.stop == "deadline":
        return
    name = compiler.find()[0]
    if sanitize:
        raise ToolMissingError(
            f"{name} has no sanitizers that work. On Linux, g++ comes with them."
        )
    if calls:
        raise ToolMissingError(
            f"{name} cannot build the grader's own code for calling a function, which needs C++17. "
            f"Install a newer compiler with: {compiler.INSTALL}"
        )
    reason = run.stderr[:2000] or f"It ended with status {run.status}."
    raise GraderError(f"{name} cannot build even a correct program that runs:\n{reason}")


def _build_units(
    source: Source,
    units: Sequence[str],
    sandbox: Sandbox,
    stubs: Sequence[harness.Stub],
    at_least: Sequence[harness.Stub],
    sanitize: bool,
) -> Build:
    """The quick way first."""
    tool = compiler.installed()
    header = compiler.precompiled_header(map(source.files.__getitem__, units), sandbox, sanitize)

    @functools.cache
    def attempt(standard: str, built_in: tuple[harness.Stub, ...], *short_cut: str) -> Build:
        host = _host(source, units, built_in)
        tail = (_SANITIZED_OUTPUT if sanitize else "") + harness.source(built_in, source)
        whole = source._replace(files={**source.files, host: f"{source.files[host]}\n{tail}"})
        words = [*tool.command(standard, sanitize), "-w", *tool.link_options, *short_cut]
        words += ["-include", f"{_OURS}/guard.h"] if sanitize else []
        # The harness starts as its file's globals are made, so the other files' must come first.
        order = sorted(units, key=lambda unit: (unit == host) != tool.starts_last_unit_first)
        job = _job(whole, order, [*words, "-o", BINARY])
        run = sandbox.run(job._replace(collect=f"./{BINARY}", reply_bytes=24 * MB))
        return Build(run, units, built_in)

    made = attempt(tool.standards[0], tuple(stubs), *header)
    if not made.is_final and (error := errors.first_own_error(source, made.run.stderr)):
        made = attempt(tool.standards[-1], tuple(stubs))
        if error == errors.first_own_error(source, made.run.stderr):
            return made
    for standard in tool.standards:
        if not made.is_final:
            made = attempt(standard, tuple(at_least))
    return made


def _host(source: Source, units: Sequence[str], stubs: Sequence[harness.Stub]) -> str:
    """The file to append the harness to: one that can see the functions."""
    for unit in units if stubs and len(units) > 1 else ():
        if sources.defines(source.files[unit], stubs[0].function):
            return unit
    return source.main


def _job(source: Source, units: Sequence[str], words: Sequence[str]) -> Job:
    ours = {f"{_OURS}/bits/stdc++.h": _ALL_HEADERS, f"{_OURS}/guard.h": _GUARD}
    search = ["-idirafter", _OURS, *sources.search_options(source)]
    command = [*words, *search, "-x", "c++", *(f"./{unit}" for unit in units)]
    return Job(encode_files({**source.files, **ours}), command)
