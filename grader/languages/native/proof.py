"""Before a failure is charged to a student, show that a correct program builds and starts."""

from grader.execution.records import Job
from grader.languages.native import compiler
from grader.languages.native.build import BINARY, SANITIZER_SETTINGS, Builder
from grader.languages.native.dialect import Dialect
from grader.languages.native.harness import Stub
from grader.model.checks import Call, Sanitize
from grader.model.errors import GraderError, ToolMissingError
from grader.model.source import Source

# A function that every dialect's proof has.
CALL = Call("f", ["x"], "[1]")


def source_of(dialect: Dialect) -> Source:
    name = f"proof{dialect.units[0]}"
    return Source(name, {name: dialect.proof})


def require_working(builder: Builder, sanitize: Sanitize, stub: Stub | None) -> None:
    """`builder` has the proof as its source."""
    stubs, dialect = [stub] if stub else [], builder.dialect
    run = builder.build(stubs, stubs, sanitize).run
    if run.succeeded:
        job = Job(run.collected(), [f"./{BINARY}"], environment=SANITIZER_SETTINGS)
        run = builder.sandbox.run(job._replace(maps_freely=True))
    if run.succeeded or run.stop == "deadline":
        return
    name = compiler.find(dialect)[0]
    if sanitize:
        raise ToolMissingError(
            f"{name} has no sanitizers that work. On Linux, {dialect.compilers[0]} comes with them."
        )
    if stub:
        raise ToolMissingError(
            f"{name} cannot build the grader's own code for calling a function, which needs "
            f"{dialect.title}17. Install a newer compiler with: {compiler.install_command(dialect)}"
        )
    how = " with this assignment's flags and standard" if builder.is_strict else ""
    reason = run.stderr[:2000] or f"It ended with status {run.status}."
    raise GraderError(f"{name} cannot build even a correct program that runs{how}:\n{reason}")
