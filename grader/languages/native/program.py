"""C or C++: one build serves both the whole program and the calls to its functions."""

import abc
import posixpath
from collections.abc import Callable, Mapping
from typing import TYPE_CHECKING, ClassVar

from grader.execution.records import Job, Run
from grader.execution.sandbox import Needs
from grader.languages import arguments, braces, endings, tools
from grader.languages.compiled import CALLS_FILE, divider_variable
from grader.languages.native import compiler, proof, sources
from grader.languages.native.build import BINARY, SANITIZER_SETTINGS, Build, Builder
from grader.languages.native.dialect import Dialect
from grader.languages.native.harness import CHOICE, Harness, Stub
from grader.languages.program import Launch, Program
from grader.model.assignment import Language
from grader.model.checks import Call, Io, Sanitize
from grader.model.finding import Finding, Place
from grader.model.outline import Outline
from grader.model.source import Source
from grader.model.text import encode

if TYPE_CHECKING:
    from grader.languages.native.preprocess import Unit

# How Linux and Windows end a program whose libraries are missing or do not fit.
_NEVER_STARTED = (127, 0xC0000135, 0xC0000139, 0xC000007B)
_SEEDED = """
#include <stdlib.h>
__attribute__((constructor(102))) static void _luck(void) {{ srand({}); }}
"""


class NativeProgram(Program):
    truth_is_a_number = True
    has_sanitizers = True
    dialect: ClassVar[Dialect]
    write_harness: Harness
    # For a program that has many edits built in.
    wants_every_error = False
    environment: Mapping[str, str] = {}

    @abc.abstractmethod
    def stub(self, call: Call) -> Stub | Finding:
        """The code that makes this call, or why none can."""

    @classmethod
    def needs(cls, language: Language) -> Needs:
        return Needs(tools.installation(compiler.find(cls.dialect)[0]))

    @classmethod
    def tool_versions(cls, language: Language) -> str:
        return compiler.version(cls.dialect)

    @classmethod
    def tools(cls) -> list[tools.Row]:
        dialect = cls.dialect
        return [
            tools.row(f"{dialect.title} compiler", lambda: " ".join(compiler.find(dialect))),
            tools.parser_row(dialect.title, dialect.grammar),
        ]

    def build(self) -> Finding | None:
        run = self._plain().run
        if run.succeeded:
            return None
        self._prove_working()
        return self._unbuilt(run)

    def _unbuilt(self, run: Run) -> Finding:
        # Neither this nor `crashes` is loaded for a program that works.
        from grader.languages.native import build_errors

        return endings.build_stopped(run) or build_errors.explain(self.source, run.stderr)

    def compiler_messages(self) -> str:
        """Empty if it builds."""
        run = self._plain().run
        return "" if run.succeeded else run.stderr or "stopped"

    def slow_preparations(self) -> list[Callable[[], object]]:
        kinds = {each.sanitize for each in self.checks if isinstance(each, Io) and each.sanitize}
        return [lambda: [self._sanitized(kind) for kind in kinds]]

    def job(self, launch: Launch) -> Job | Finding:
        files, made, stub = {}, self._plain(), None
        if launch.call:
            if isinstance(found := self._stub(launch.call), Finding):
                return found
            if not (made := self._with_stub(stub := found)).run.succeeded:
                return endings.build_stopped(made.run) or self._cannot_call(launch.call)
        if launch.sanitize and not (made := self._sanitized(launch.sanitize, stub)).run.succeeded:
            self._prove_working(launch.sanitize)
            return self._unbuilt(made.run)
        sanitized = launch.sanitize or any("-fsanitize" in flag for flag in self.language.flags)
        environment = {**self.environment, **(SANITIZER_SETTINGS if sanitized else {})}
        if launch.call and stub:
            files = {CALLS_FILE: encode(launch.inputs + "\n")}
            environment[CHOICE] = str(made.stubs.index(stub))
            environment |= divider_variable(launch)
        return Job(
            {**made.run.collected(), **files},
            [f"./{BINARY}", *launch.arguments],
            environment=environment,
            maps_freely=bool(sanitized),
        )

    def crash(self, run: Run) -> Finding | None:
        if run.succeeded:
            return None
        from grader.languages.native import crashes

        if not (explained := crashes.explain(self.source, run, self.dialect.title)):
            sanitizer = "Sanitizer" in run.stderr or "libasan" in run.stderr
            if sanitizer or run.status in _NEVER_STARTED:
                self._prove_working(sanitizer)
        return explained or super().crash(run)

    def warnings(self) -> list[Place]:
        def ask() -> list[Place]:
            from grader.languages.native import build_errors

            return build_errors.warnings(self.source, self.builder().warnings(self._plain().units))

        return self.once("warnings", ask)

    def can_call(self, function: str) -> bool:
        stubs = [self._stub(call) for call in self.calls if call.function == function]
        builds = all(isinstance(s, Stub) and self._with_stub(s).run.succeeded for s in stubs)
        return builds and super().can_call(function)

    def outline(self, with_spare: bool = False) -> Outline:
        tools.require_parser(self.dialect.title, self.dialect.grammar)
        from grader.languages.native import outline

        def read() -> Outline:
            units = [self.expanded(unit) for unit in self._plain().units]
            whole = outline.read(self.dialect.grammar, units, self.builder().source)
            return whole.only_of(self.source.files)

        return self.once("outline", read)

    def spell(self, statement: str) -> str:
        return braces.spell(statement)

    def expanded(self, unit: str) -> "Unit":
        from grader.languages.native import preprocess

        return self.once(("expanded", unit), lambda: preprocess.expand(self.builder(), unit))

    def builder(self) -> Builder:
        whole = self.once("whole", self._whole)
        return Builder(
            self.dialect,
            self.language,
            whole,
            self.sandbox,
            self.write_harness,
            self.wants_every_error,
        )

    def _whole(self) -> Source:
        """With the author's files, and one `main`."""
        given, files = self.language.files, dict(self.source.files)
        if any(map(sources.has_main, given.values())):
            weak = {p: f"{t}\n#pragma weak main\n" for p, t in files.items() if sources.has_main(t)}
            files |= weak
        elif self.language.functions_only and not any(map(sources.has_main, files.values())):
            files[self.source.main] += "\nint main(void) { return 0; }\n"
        if self.luck:
            files[self.source.main] += _SEEDED.format(self.luck + 1)
        # An #include may name a header by the path that the student's own copy had.
        by_name = {posixpath.basename(path).casefold(): text for path, text in given.items()}
        for path in self.replaced:
            if not path.lower().endswith(tuple(self.dialect.units)):
                files[path] = by_name.get(posixpath.basename(path).casefold(), "")
        return Source(self.source.main, {**files, **given})

    def _stub(self, call: Call) -> Stub | Finding:
        key = (call.function, call.inputs, call.in_place, call.length, *call.raises)
        return self.once(key, lambda: self.stub(call))

    def _all_stubs(self) -> list[Stub]:
        return list(dict.fromkeys(s for s in map(self._stub, self.calls) if isinstance(s, Stub)))

    def _plain(self) -> Build:
        builder = self.builder()
        return self.once(
            "plain", lambda: builder.build([] if builder.is_strict else self._all_stubs())
        )

    def _sanitized(self, sanitize: Sanitize, stub: Stub | None = None) -> Build:
        stubs = [stub] if stub else []
        return self.once((sanitize, stub), lambda: self.builder().build(stubs, stubs, sanitize))

    def _with_stub(self, stub: Stub) -> Build:
        """Usually one build has them all. If one call could not be built in, each gets its own."""
        builder, shared = self.builder(), self._plain()
        if builder.is_strict:
            shared = self.once("calls", lambda: builder.build(self._all_stubs()))
        if stub in shared.stubs:
            return shared
        made = self.once(stub, lambda: builder.build([stub], [stub]))
        if not made.is_final:
            self._prove_working(calls=True)
        return made

    def _prove_working(self, sanitize: Sanitize = False, calls: bool = False) -> None:
        def prove() -> None:
            language = self.language._replace(files={})
            correct = type(self)(language, proof.source_of(self.dialect), self.sandbox, ())
            stub = correct.stub(proof.CALL) if calls else None
            proof.require_working(
                correct.builder(), sanitize, stub if isinstance(stub, Stub) else None
            )

        self.once(("proof", sanitize, calls), prove)

    def _cannot_call(self, call: Call) -> Finding:
        texts = self.source.files.values()
        if any(sources.defines(text, call.function) for text in texts):
            return arguments.wrong_signature(call)
        defined = [name for text in texts for name in sources.function_names(text)]
        return endings.missing_function(call.function, defined)
