"""C++: one build serves both the whole program and the calls to its functions."""

import json
from collections.abc import Callable

from grader.execution.records import Job, Run
from grader.execution.sandbox import Needs
from grader.languages import endings
from grader.languages.commands.program import installation
from grader.languages.cpp import build, compiler, errors, harness, sources
from grader.languages.cpp.build import Build
from grader.languages.program import Launch, Program
from grader.model.assignment import Call, Io, Language
from grader.model.errors import ToolMissingError
from grader.model.grade import Finding, Line
from grader.model.outline import Outline
from grader.model.text import encode

# How Linux and Windows end a program whose libraries are missing or do not fit.
_NEVER_STARTED = (127, 0xC0000135, 0xC0000139, 0xC000007B)


class CppProgram(Program):
    truth_is_a_number = True
    has_sanitizers = True

    @classmethod
    def needs(cls, language: Language) -> Needs:
        return Needs(installation(compiler.find()[0]))

    @classmethod
    def tool_versions(cls, language: Language) -> str:
        return compiler.version()

    def build(self) -> Finding | None:
        run = self._plain().run
        if run.succeeded:
            return None
        self._prove_working()
        return endings.build_stopped(run) or errors.explain_build(self.source, run.stderr)

    def slow_preparations(self) -> list[Callable[[], object]]:
        sanitized = any(isinstance(check, Io) and check.sanitize for check in self.checks)
        return [self._sanitized] if sanitized else []

    def job(self, launch: Launch) -> Job | Finding:
        files, environment = {}, {}
        if launch.call:
            stub = harness.stub(launch.call)
            made = self._with_stub(stub)
            if not made.run.succeeded:
                return endings.build_stopped(made.run) or self._cannot_call(launch.call)
            files = {harness.INPUTS: encode(launch.inputs + "\n")}
            environment = {harness.CHOICE: str(made.stubs.index(stub))}
            if launch.interactive:
                environment[harness.DIALOGUE] = "1"
        elif launch.sanitize:
            made, environment = self._sanitized(), build.SANITIZER_SETTINGS
            if not made.run.succeeded:
                self._prove_working(sanitize=True)
                failure = errors.explain_build(self.source, made.run.stderr)
                return endings.build_stopped(made.run) or failure
        else:
            made = self._plain()
        return Job(
            {**made.run.collected(), **files},
            [f"./{build.BINARY}", *launch.arguments],
            environment=environment,
            maps_freely=launch.sanitize,
        )

    def crash(self, run: Run) -> Finding | None:
        explained = None if run.succeeded else errors.explain_crash(self.source, run)
        if not (explained or run.succeeded):
            sanitizer = "Sanitizer" in run.stderr or "libasan" in run.stderr
            if sanitizer or run.status in _NEVER_STARTED:
                self._prove_working(sanitize=sanitizer)
        return explained or super().crash(run)

    def warnings(self) -> list[Line]:
        def ask() -> list[Line]:
            said = build.warnings(self.source, self._plain().units, self.sandbox)
            return errors.explain_warnings(self.source, said)

        return self.once("warnings", ask)

    def can_call(self, function: str) -> bool:
        stubs = [harness.stub(call) for call in self.calls if call.function == function]
        builds = all(self._with_stub(stub).run.succeeded for stub in stubs)
        return builds and super().can_call(function)

    def outline(self, with_spare: bool = False) -> Outline:
        try:
            from grader.languages.cpp import outline, preprocess
        except ImportError:
            install = "python -m pip install tree-sitter tree-sitter-cpp"
            raise ToolMissingError(f"The C++ parser is missing. Install it: {install}") from None

        def read() -> Outline:
            units = self._plain().units
            expanded = [preprocess.expand(self.source, unit, self.sandbox) for unit in units]
            return outline.read(expanded, self.source)

        return self.once("outline", read)

    def spell(self, statement: str) -> str:
        from grader.languages.cpp import syntax

        return syntax.spell(statement)

    def show(self, value: object) -> str:
        return "nothing" if value is None else json.dumps(value)

    def _plain(self) -> Build:
        stubs = list(dict.fromkeys(map(harness.stub, self.calls)))
        return self.once("plain", lambda: build.build(self.source, self.sandbox, stubs))

    def _sanitized(self) -> Build:
        return self.once(
            "sanitized", lambda: build.build(self.source, self.sandbox, [], sanitize=True)
        )

    def _with_stub(self, stub: harness.Stub) -> Build:
        """Usually the first build. If one call could not be built in, each gets its own."""
        if stub in self._plain().stubs:
            return self._plain()
        made = self.once(stub, lambda: build.build(self.source, self.sandbox, [stub], [stub]))
        if not made.is_final:
            self._prove_working(calls=True)
        return made

    def _prove_working(self, sanitize: bool = False, calls: bool = False) -> None:
        self.once(
            ("proof", sanitize, calls), lambda: build.prove_working(self.sandbox, sanitize, calls)
        )

    def _cannot_call(self, call: Call) -> Finding:
        texts = self.source.files.values()
        if any(sources.defines(text, call.function) for text in texts):
            return errors.explain_call(call)
        defined = [name for text in texts for name in sources.function_names(text)]
        return endings.missing_function(call.function, defined)
