"""Java: compiled once, and then a new virtual machine for each run, so that nothing survives."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from grader.execution.records import Job, Run
from grader.execution.sandbox import Needs, Sandbox
from grader.languages import braces, endings, tools
from grader.languages.compiled import CALLS_FILE, OURS, divider_variable
from grader.languages.java import GRAMMAR, USUAL_RELEASE, build_errors, crashes, jdk, junit, sources
from grader.languages.program import Launch, Program
from grader.model.assignment import Language, Limits
from grader.model.checks import Check
from grader.model.errors import GraderError
from grader.model.finding import Finding, Place
from grader.model.outline import Outline
from grader.model.source import Source
from grader.model.text import encode
from grader.storage import cache

# What a virtual machine needs before it runs a line, which no verdict may depend on.
_START_SECONDS, _OWN_MEMORY_MB, _OWN_THREADS = 0.5, 160, 24
_CALLER = ("Calls.java", "Json.java", "Arguments.java", "Replies.java")
_PROOF = "class Proof { public static void main(String[] arguments) {} }"


class Build(NamedTuple):
    run: Run
    # The student's files that are in it.
    paths: Sequence[str]
    # Why some others are not.
    left_out: Finding | None = None


class JavaProgram(Program):
    def __init__(
        self, language: Language, source: Source, sandbox: Sandbox, checks: Sequence[Check]
    ) -> None:
        super().__init__(language, sources.without_copy_number(source), sandbox, checks)
        self.data = {p: d for p, d in self.data.items() if not p.startswith((jdk.CLASSES, OURS))}
        self.package = sources.package_of(self.source.text)
        self._given = {p: sources.in_package(t, self.package) for p, t in language.files.items()}

    @classmethod
    def needs(cls, language: Language) -> Needs:
        jdk.require_release(int(language.standard or 0))
        return Needs([*tools.installation(jdk.find().javac), *junit.own_jar()])

    @classmethod
    def tool_versions(cls, language: Language) -> str:
        return cache.stamp(jdk.find().javac)

    @classmethod
    def tools(cls) -> list[tools.Row]:
        return [
            tools.row("JDK", lambda: jdk.find().javac),
            tools.parser_row("Java", GRAMMAR),
            tools.row("JUnit", lambda: junit.class_path()[0]),
        ]

    def build(self) -> Finding | None:
        run = self._built().run
        return None if run.succeeded else self.once("failure", lambda: self._why_not_built(run))

    def slow_preparations(self) -> list[Callable[[], object]]:
        return [self._caller] if self.calls else []

    @property
    def classes(self) -> dict[str, bytes]:
        return self.once("classes", self._built().run.collected)

    def job(self, launch: Launch) -> Job | Finding:
        if launch.call is None:
            command = jdk.run_command([jdk.CLASSES], self._start_class())
            return Job(self.classes, [*command, *launch.arguments], maps_freely=True)
        call, built = launch.call, self._built()
        owner = call.function.partition(".")[0]
        if built.left_out and not any(owner in self.source.files[path] for path in built.paths):
            return built.left_out
        names = [path[len(jdk.CLASSES) + 1 :] for path in sorted(self.classes)]
        classes = [name[:-6].replace("/", ".") for name in names if name.endswith(".class")]
        first = sources.start_class(self.source.main, self.source.text)
        order = [call.function, str(call.in_place), " ".join([first, *classes]), launch.inputs]
        return Job(
            {**self.classes, **self._caller(), CALLS_FILE: encode("\n".join(order))},
            jdk.run_command([OURS, jdk.CLASSES], f"{OURS}.Calls", calls_back=True),
            environment=divider_variable(launch),
            maps_freely=True,
        )

    def limited(self, job: Job, limits: Limits) -> Job:
        java, *rest = job.command
        more = limits._replace(
            cpu_seconds=limits.cpu_seconds + _START_SECONDS,
            wall_seconds=limits.wall_seconds + _START_SECONDS,
            memory_mb=limits.memory_mb + _OWN_MEMORY_MB,
            processes=limits.processes + _OWN_THREADS,
        )
        return job._replace(command=[java, f"-Xmx{limits.memory_mb}m", *rest], limits=more)

    def crash(self, run: Run) -> Finding | None:
        if run.succeeded or run.stop:
            return super().crash(run)
        if crashes.never_started(run):
            self.once("proof", self._prove_working)
        return crashes.explain(self.source, run) or super().crash(run)

    def exception(self, reply: Mapping[str, Any]) -> Finding:
        return crashes.from_reply(self.source, reply)

    def warnings(self) -> list[Place]:
        said = self._built().run.stderr
        return self.once("warnings", lambda: build_errors.warnings(self.source, said))

    def outline(self, with_spare: bool = False) -> Outline:
        tools.require_parser("Java", GRAMMAR)
        from grader.languages.java import outline

        def read() -> Outline:
            own = {path: self.source.files[path] for path in self._built().paths}
            own |= self.source.spare if with_spare else {}
            return outline.read(Source(self.source.main, {**own, **self._given})).only_of(own)

        return self.once(("outline", with_spare), read)

    def spell(self, statement: str) -> str:
        return braces.spell(statement)

    def release_options(self) -> list[str]:
        """A kit holds a program to what Gradescope will have."""
        here = jdk.find().release
        release = int(self.language.standard or (USUAL_RELEASE if self.language.version else here))
        return ["--release", str(release)] if release < here else []

    def _start_class(self) -> str:
        driver = next((pair for pair in self._given.items() if sources.has_main(pair[1])), None)
        return sources.start_class(*driver or (self.source.main, self.source.text))

    def _caller(self) -> dict[str, bytes]:
        return self.once("caller", lambda: jdk.own_classes(_CALLER, self.sandbox))

    def _built(self) -> Build:
        return self.once("build", self._build)

    def _build(self) -> Build:
        """A file with errors that nothing names is a draft, and stops nothing."""
        texts, left_out = {**self.source.files, **self._given}, None
        options = [*self.release_options(), *(self.language.flags or [build_errors.LINT])]
        needed = sources.named_from([self.source.main, *self._given], texts)
        while True:
            run = jdk.compile_files(texts, self.sandbox, options)
            drafts = build_errors.faulty_files(self.source, run.stderr)
            if run.succeeded or run.stop or not drafts or not drafts.isdisjoint(needed):
                return Build(run, [path for path in texts if path in self.source.files], left_out)
            left_out = left_out or build_errors.explain(self.source, run.stderr, self._given)
            texts = {path: text for path, text in texts.items() if path not in drafts}

    def _why_not_built(self, run: Run) -> Finding:
        finding = build_errors.explain(self.source, run.stderr, self._given)
        if not finding.places:
            self.once("proof", self._prove_working)
        return endings.build_stopped(run) or finding

    def _prove_working(self) -> None:
        """Before a failure is charged to a student, show that a correct program starts."""
        options = [*self.release_options(), *self.language.flags]
        run = jdk.compile_files({"Proof.java": _PROOF}, self.sandbox, options)
        if run.succeeded:
            job = Job(run.collected(), jdk.run_command([jdk.CLASSES], "Proof"), maps_freely=True)
            run = self.sandbox.run(self.limited(job, Limits()))
        if not (run.succeeded or run.stop == "deadline"):
            why = (run.stderr + run.stdout)[:2000] or f"It ended with {run.stop or run.status}."
            raise GraderError(
                f"{jdk.find().javac} cannot build even a correct program that runs:\n{why}"
            )
