"""C++: one build serves both the whole program and the calls to its functions."""

import importlib.util
from collections.abc import Callable

from grader.execution.records import NEXT_CALL, Job, Run
from grader.execution.sandbox import Needs
from grader.languages import endings
from grader.languages.commands.program import installation
from grader.languages.cpp import build, compiler, errors, harness, sources
from grader.languages.cpp.build import Build
from grader.languages.program import Launch, Program
from grader.model.assignment import Language
from grader.model.checks import Call, Io
from grader.model.errors import ToolMissingError
from grader.model.finding import Finding, Place
from grader.model.outline import Outline
from grader.model.text import encode

# How Linux and Windows end a program whose libraries are missing or do not fit.
_NEVER_STARTED = (127, 0xC0000135, 0xC0000139, 0xC000007B)


_INSTALL_PARSER = "python -m pip install tree-sitter tree-sitter-cpp"


class CppProgram(Program):
    truth_is_a_number = True
    has_sanitizers = True

    @classmethod
    def needs(cls, language: Language) -> Needs:
        return Needs(installation(compiler.find()[0]))

    @classmethod
    def tool_versions(cls, language: Language) -> str:
        return compiler.version()

    @classmethod
    def tools(cls) -> list[tuple[str, bool, str]]:
        has_parser = importlib.util.find_spec("tree_sitter_cpp") is not None
        parser = ("C++ parser", has_parser, "" if has_parser else _INSTALL_PARSER)
        try:
            return [("C++ compiler", True, " ".join(compiler.find())), parser]
        except ToolMissingError as error:
            return [("C++ compiler", False, str(error)), parser]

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
        files, stub = {}, harness.stub(launch.call) if launch.call else None
        environment = dict(build.SANITIZER_SETTINGS) if launch.sanitize else {}
        made = self._with_stub(stub) if stub else self._plain()
        if launch.call and not made.run.succeeded:
            return endings.build_stopped(made.run) or self._cannot_call(launch.call)
        if launch.sanitize and not (made := self._sanitized(stub)).run.succeeded:
            self._prove_working(sanitize=True)
            return endings.build_stopped(made.run) or errors.explain_build(
                self.source, made.run.stderr
            )
        if launch.call and stub:
            files = {harness.INPUTS: encode(launch.inputs + "\n")}
            environment[harness.CHOICE] = str(made.stubs.index(stub))
            if launch.interactive or launch.call.prints:
                environment[harness.DIVIDER] = "" if launch.interactive else NEXT_CALL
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

    def warnings(self) -> list[Place]:
        def ask() -> list[Place]:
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
            raise ToolMissingError(
                f"The C++ parser is missing. Install it: {_INSTALL_PARSER}"
            ) from None

        def read() -> Outline:
            units = self._plain().units
            expanded = [preprocess.expand(self.source, unit, self.sandbox) for unit in units]
            return outline.read(expanded, self.source)

        return self.once("outline", read)

    def spell(self, statement: str) -> str:
        from grader.languages.cpp import syntax

        return syntax.spell(statement)

    def _build(
        self, stubs: list[harness.Stub], at_least: list[harness.Stub], sanitize: bool = False
    ) -> Build:
        source, tail = self.source, ""
        if self.language.functions_only and not any(map(sources.has_main, source.files.values())):
            tail += "\nint main() {}\n"
        if self.luck:
            tail += f"\n#include <cstdlib>\nstatic int _luck = (std::srand({self.luck + 1}), 0);\n"
        whole = source.with_text(source.text + tail)
        return build.build(whole, self.sandbox, stubs, at_least, sanitize)

    def _plain(self) -> Build:
        return self.once(
            "plain", lambda: self._build(list(dict.fromkeys(map(harness.stub, self.calls))), [])
        )

    def _sanitized(self, stub: harness.Stub | None = None) -> Build:
        stubs = [stub] if stub else []
        return self.once(("sanitized", stub), lambda: self._build(stubs, stubs, sanitize=True))

    def _with_stub(self, stub: harness.Stub) -> Build:
        """Usually the first build. If one call could not be built in, each gets its own."""
        if stub in self._plain().stubs:
            return self._plain()
        made = self.once(stub, lambda: self._build([stub], [stub]))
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
