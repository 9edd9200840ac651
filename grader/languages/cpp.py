"""C++: one build serves both the whole program and the calls to its functions."""

import functools
import json
from collections.abc import Callable, Sequence
from typing import NamedTuple

from grader.execution.records import MB, Job, Run
from grader.execution.sandbox import Needs
from grader.languages import cpp_compiler, cpp_errors, cpp_harness, endings
from grader.languages.commands import installation
from grader.languages.program import Launch, Program
from grader.model.assignment import Call, Io, Language
from grader.model.errors import ToolMissingError
from grader.model.grade import Finding, Line
from grader.model.outline import Outline, TooComplexError
from grader.model.text import encode
from grader.storage import cache

_BINARY = "_program.exe"
_SANITIZER_SETTINGS = {
    # The leak checker needs ptrace, and a leak at exit is no error.
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:quarantine_size_mb=16:print_legend=0",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}


class _Build(NamedTuple):
    run: Run
    # The calls that are built into it.
    stubs: Sequence[str] = ()

    @property
    def is_final(self) -> bool:
        return self.run.succeeded or bool(self.run.stop)


class CppProgram(Program):
    truth_is_a_number = True
    has_sanitizers = True

    @classmethod
    def needs(cls, language: Language) -> Needs:
        return Needs(installation(cpp_compiler.find()))

    @classmethod
    def tool_versions(cls, language: Language) -> str:
        return cache.stamp(cpp_compiler.find())

    def build(self) -> Finding | None:
        run = self._plain().run
        if run.succeeded:
            return None
        cpp_compiler.prove_working(self.sandbox, sanitize=False)
        return endings.build_stopped(run) or cpp_errors.explain_build(self.source, run.stderr)

    def slow_preparations(self) -> list[Callable[[], object]]:
        sanitized = any(isinstance(check, Io) and check.sanitize for check in self.checks)
        return [self._sanitized] if sanitized else []

    def job(self, launch: Launch) -> Job | Finding:
        files, environment = {}, {}
        if launch.call:
            stub = cpp_harness.stub(launch.call)
            build = self._with_stub(stub)
            if not build.run.succeeded:
                return self._cannot_call(launch.call, build.run)
            files = {cpp_harness.INPUTS: encode(launch.inputs + "\n")}
            environment = {cpp_harness.CHOICE: str(build.stubs.index(stub))}
            if launch.interactive:
                environment[cpp_harness.DIALOGUE] = "1"
        elif launch.sanitize:
            build, environment = self._sanitized(), _SANITIZER_SETTINGS
            if not build.run.succeeded:
                cpp_compiler.prove_working(self.sandbox, sanitize=True)
                failure = cpp_errors.explain_build(self.source, build.run.stderr)
                return endings.build_stopped(build.run) or failure
        else:
            build = self._plain()
        return Job(
            {**build.run.collected(), **files},
            [f"./{_BINARY}", *launch.arguments],
            environment=environment,
            maps_freely=launch.sanitize,
        )

    def crash(self, run: Run) -> Finding | None:
        explained = None if run.succeeded else cpp_errors.explain_crash(self.source, run)
        return explained or super().crash(run)

    def warnings(self) -> list[Line]:
        def ask() -> list[Line]:
            return cpp_errors.explain_warnings(
                self.source, cpp_compiler.warnings(self.source, self.sandbox)
            )

        return self.once("warnings", ask)

    def can_call(self, function: str) -> bool:
        stubs = [cpp_harness.stub(call) for call in self.calls if call.function == function]
        builds = all(self._with_stub(stub).run.succeeded for stub in stubs)
        return builds and super().can_call(function)

    def outline(self) -> Outline:
        try:
            from grader.languages import cpp_outline
        except ImportError:
            install = "python -m pip install tree-sitter tree-sitter-cpp"
            raise ToolMissingError(f"The C++ parser is missing. Install it: {install}") from None
        return self.once(
            "outline",
            lambda: cpp_outline.read(cpp_compiler.expand(self.source, self.sandbox), self.source),
        )

    def spell(self, statement: str) -> str:
        from grader.languages import cpp_outline

        return cpp_outline.spell(statement)

    def show(self, value: object) -> str:
        return "nothing" if value is None else json.dumps(value)

    def _plain(self) -> _Build:
        stubs = list(dict.fromkeys(map(cpp_harness.stub, self.calls)))
        return self.once("plain", lambda: self._compile(stubs, then=[]))

    def _sanitized(self) -> _Build:
        return self.once("sanitized", lambda: self._compile([], then=[], sanitize=True))

    def _with_stub(self, stub: str) -> _Build:
        """Usually the first build. If one call could not be built in, each gets its own."""
        plain = self._plain()
        if stub in plain.stubs:
            return plain
        return self.once(stub, lambda: self._compile([stub], then=[stub]))

    def _compile(self, stubs: list[str], then: list[str], sanitize: bool = False) -> _Build:
        """The quick way first. `then` are the calls to build in if `stubs` cannot all be."""
        header = cpp_compiler.precompiled_header(self.source, self.sandbox, sanitize)
        older, newer = cpp_compiler.STANDARDS

        @functools.cache
        def attempt(standard: str, built_in: tuple[str, ...], *short_cut: str) -> _Build:
            text = self.source.text + cpp_harness.source(built_in, self.source)
            command = cpp_compiler.command(standard, sanitize)
            command += [*short_cut, "-x", "c++", f"./{self.source.main}", "-o", _BINARY]
            files = {**self.files, self.source.main: encode(text)}
            job = Job(files, command, collect=f"./{_BINARY}", reply_bytes=24 * MB)
            return _Build(self.sandbox.run(job), built_in)

        build = attempt(older, tuple(stubs), *header)
        if not build.is_final and (
            error := cpp_errors.first_own_error(self.source, build.run.stderr)
        ):
            build = attempt(newer, tuple(stubs))
            if error == cpp_errors.first_own_error(self.source, build.run.stderr):
                return build
        for standard in (older, newer):
            if not build.is_final:
                build = attempt(standard, tuple(then))
        return build

    def _cannot_call(self, call: Call, run: Run) -> Finding:
        try:
            defined = [function.name for function in self.outline().functions]
        except (ToolMissingError, TooComplexError):
            defined = [call.function] if call.function in self.source.text else []
        return endings.build_stopped(run) or cpp_errors.explain_call(call, defined)
