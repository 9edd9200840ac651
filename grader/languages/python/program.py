"""Python: compiled once in the sandbox, then run from a warm interpreter."""

import json
import marshal
import re
import sys
from collections.abc import Callable
from typing import Any

from grader.execution.records import WAIT_MARK, Job, Run, Stop
from grader.execution.sandbox import Needs
from grader.languages import endings
from grader.languages.program import Launch, Program
from grader.languages.python import mypy_check
from grader.model.assignment import Language, Rule, Source
from grader.model.errors import GraderError
from grader.model.grade import Finding, Line
from grader.model.outline import Outline

_MOST_FRAMES = 4
_MEANINGS = {
    "AssertionError": "An assert in your file was false.",
    "AttributeError": "A value was asked for a method or attribute that it does not have.",
    "EOFError": "It asked for more input than there was.",
    "FileNotFoundError": "It opened a file that is not there. The assignment's files and those "
    "that you upload lie beside your program: open them by a path that starts there.",
    "IndexError": "An index was past the end of a list or string.",
    "KeyError": "A dictionary was asked for a key that it does not have.",
    "ModuleNotFoundError": "An import failed. Check its spelling, and that you uploaded the file.",
    "NameError": "A name was used that has no value yet. Check its spelling and its capitals.",
    "PermissionError": "Programs cannot use the network, or files outside their folder, here.",
    "RecursionError": "A function kept calling itself and never stopped.",
    "SystemExit": "It ended the whole program instead of returning.",
    "TypeError": "A value had the wrong type, or a call had the wrong number of arguments.",
    "UnboundLocalError": "A variable was read before it was given a value.",
    "ZeroDivisionError": "A number was divided by zero.",
}
_LIMIT_ERRORS: dict[str, Stop] = {
    "MemoryError:": "memory",
    "OSError: [Errno 27]": "file",
    "OSError: [Errno 28]": "disk",
    "BlockingIOError: [Errno 11]": "processes",
    "RuntimeError: can't start new thread": "processes",
}


class PythonProgram(Program):
    _top_level_is_fatal = False

    @classmethod
    def needs(cls, language: Language) -> Needs:
        return Needs(mypy_check.installation())

    @classmethod
    def tool_versions(cls, language: Language) -> str:
        return mypy_check.version()

    def build(self) -> Finding | None:
        code = self._code()
        return code if isinstance(code, Finding) else self.once("version", self._too_new)

    def slow_preparations(self) -> list[Callable[[], object]]:
        checks_types = any(isinstance(c, Rule) and c.name == "mypy" for c in self.checks)
        return [self.type_errors] if checks_types and mypy_check.installation() else []

    def job(self, launch: Launch) -> Job | Finding:
        code = self._code(launch.asserts, launch.past_own_tests)
        if isinstance(code, Finding):
            return code
        task: dict[str, object] = {
            "file": self.source.main,
            "own_files": list(self.files),
            "wait_mark": WAIT_MARK if launch.interactive else b"",
        }
        if launch.call is None:
            task.update(name="run", code=code["whole"], arguments=list(launch.arguments))
        else:
            task.update(
                name="call",
                code=code["steps"],
                function=launch.call.function,
                in_place=launch.call.in_place,
                random=bool(launch.call.each_of),
                inputs=launch.inputs,
                block=launch.block,
                definitions_only=self._top_level_is_fatal,
            )
        return Job(self.files, task=task)

    def retry(self, job: Job, run: Run) -> Job | None:
        if run.replies or job.task.get("definitions_only", True):
            return None
        self._top_level_is_fatal = True
        return job._replace(task={**job.task, "definitions_only": True})

    def crash(self, run: Run) -> Finding | None:
        if run.status == 1 and run.replies.startswith(b'{"raised"') and not run.stop:
            return explain_exception(self.source, _last_reply(run))
        return super().crash(run)

    def outline(self, with_spare: bool = False) -> Outline:
        from grader.languages.python import outline

        with_spare = with_spare and bool(self.source.spare)
        return self.once(("outline", with_spare), lambda: outline.read(self._readable(with_spare)))

    def spell(self, statement: str) -> str:
        from grader.languages.python import outline

        return outline.spell(statement)

    def type_errors(self) -> Finding | None:
        return self.once("mypy", lambda: mypy_check.check(self.source, self.sandbox))

    def _readable(self, with_spare: bool = False) -> Source:
        source, code = self.source, self._code()
        names = [] if isinstance(code, Finding) else [source.main, *marshal.loads(code["readable"])]
        texts = {**source.files, **(source.spare if with_spare else {})}
        return Source(source.main, {name: texts[name] for name in names if name in texts})

    def _too_new(self) -> Finding | None:
        if _age(self.language) <= 0:
            return None
        from grader.languages.python import versions

        return versions.too_new(self._readable(), self.language.version)

    def _code(
        self, asserts: bool = True, past_own_tests: bool = False
    ) -> dict[str, bytes] | Finding:
        key = ("build", asserts, past_own_tests)
        return self.once(key, lambda: self._compile(asserts, past_own_tests))

    def _compile(self, asserts: bool, past_own_tests: bool) -> dict[str, bytes] | Finding:
        source = self.source
        task = {
            "name": "compile",
            "file": source.main,
            "source": source.text,
            "helpers": {name: text for name, text in source.files.items() if name != source.main},
            "spare": dict(source.spare),
            "steps": bool(self.calls),
            "optimize": int(not asserts),
            "past_own_tests": past_own_tests,
        }
        run = self.sandbox.run(Job({}, task=task, collect="./", reply_bytes=16 << 20))
        if run.succeeded:
            return run.collected()
        error = _last_reply(run)
        if not error and not run.stop and run.status > 0:
            raise GraderError(f"Python could not be started to read the program: {run.stderr}")
        evidence = _evidence(source, error) if error else []
        summary = f"Python cannot read {source.main}, so none of it can run. The mistake is on "
        summary += "the line below, or just before it."
        if error.get("raised") == "TooLargeError":
            summary, evidence = f"Your program is too large: {error['message']}.", []
        elif _age(self.language) < 0:
            here = "{}.{}".format(*sys.version_info)
            note = (
                f"This is Python {here}. Gradescope uses {self.language.version}, which reads more."
            )
            evidence.append(Line("note", note))
        return endings.build_stopped(run) or Finding(summary, evidence, "syntax error")


def _age(language: Language) -> int:
    """By how many versions the assignment's Python is older than this one."""
    return sys.version_info[1] - int(language.version.partition(".")[2] or sys.version_info[1])


def explain_exception(source: Source, error: dict[str, Any]) -> Finding:
    """`error` is a reply from the child, and so may hold anything."""
    kind = str(error.get("raised"))
    for start, stop in _LIMIT_ERRORS.items():
        if f"{kind}: {error.get('message')}".startswith(start):
            return endings.limit(stop)
    summary = f"It crashed with {kind}. {_MEANINGS.get(kind, '')}".strip()
    finding = Finding(summary, _evidence(source, error), kind)
    return finding._replace(summary=_MEANINGS[kind]) if kind == "SystemExit" else finding


def _evidence(source: Source, error: dict[str, Any]) -> list[Line]:
    frames = error.get("frames")
    places = []
    for frame in frames if isinstance(frames, list) else []:
        match frame:
            case [str(file), int(line), str(function)] if file in source.files:
                note = f", in {function}" if function.isidentifier() else ""
                places.append((file, line, note))
    # A recursion repeats its frames.
    innermost = list(dict.fromkeys(places))[-_MOST_FRAMES:]
    lines = [line for place in innermost for line in endings.quote(source, *place)]
    message = re.sub(r" at 0x[0-9a-fA-F]+", "", str(error.get("message", "")))
    return [*lines, Line("error", f"{error.get('raised')}: {message}".removesuffix(": "))]


def _last_reply(run: Run) -> dict[str, Any]:
    try:
        reply = json.loads(run.replies.rstrip().rpartition(b"\n")[2][:100_000])
    except (ValueError, RecursionError):
        return {}
    return reply if isinstance(reply, dict) else {}
