"""Python: compiled once in the sandbox, then run from a warm interpreter."""

import importlib.util
import json
import marshal
import os
import re
import sys
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from grader.execution.records import NEXT_CALL, WAIT_NOTICE, Job, Run, Stop
from grader.execution.sandbox import Needs
from grader.languages import endings
from grader.languages.program import Launch, Program
from grader.languages.python import mypy_check, packages, ruff_check
from grader.model.assignment import Language
from grader.model.checks import Rule
from grader.model.errors import GraderError
from grader.model.finding import Finding, Place, Reason
from grader.model.outline import Outline
from grader.model.source import Source

_MOST_FRAMES = 4
_MEANINGS = {
    "AttributeError": "A value was asked for a method or attribute that it does not have.",
    "EOFError": "It asked for more input than there was.",
    "FileNotFoundError": "It opened a file that is not there. The assignment's files and those "
    "that you upload lie beside your program: open them by a path that starts there.",
    "IndexError": "An index was past the end of a list or string.",
    "KeyError": "A dictionary was asked for a key that it does not have.",
    "ModuleNotFoundError": "An import failed. Check its spelling, and that it is of the standard "
    "library, of a file that you uploaded, or of a package that the assignment allows.",
    "NameError": "A name was used that has no value yet. Check its spelling and its capitals.",
    "PermissionError": "Programs cannot use the network, or files outside their folder, here.",
    "RecursionError": "A function kept calling itself and never stopped.",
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


_REASONS = {"AssertionError": Reason.OWN_ASSERT, "SystemExit": Reason.ENDED_PROGRAM}


class PythonProgram(Program):
    notation = "python"
    _top_level_is_fatal = False

    @classmethod
    def needs(cls, language: Language) -> Needs:
        # Each is wherever pip put it. A kit's packages are wherever its student has them.
        specs = map(importlib.util.find_spec, ("mypy", "pytest"))
        folders = [os.path.dirname(os.path.dirname(s.origin)) for s in specs if s and s.origin]
        if language.uses_own_packages and language.packages:
            folders += [path for path in sys.path if path.endswith("-packages")]
        # A suite may start the program with the interpreter itself.
        python = os.path.realpath(sys.executable)
        return Needs([*dict.fromkeys(folders), *ruff_check.installation(), python])

    @classmethod
    def tool_versions(cls, language: Language) -> str:
        return mypy_check.version()

    @classmethod
    def tools(cls) -> list[tuple[str, bool, str]]:
        present = bool(mypy_check.installation())
        return [("mypy", present, "" if present else "python -m pip install mypy")]

    def build(self) -> Finding | None:
        code = self._code()
        return code if isinstance(code, Finding) else self.once("version", self._too_new)

    def slow_preparations(self) -> list[Callable[[], object]]:
        rules = {check.name for check in self.checks if isinstance(check, Rule)} - {"builds"}
        tasks: list[Callable[[], object]] = [self.outline] if rules - {"mypy"} else []
        return [self.type_errors, *tasks] if "mypy" in rules else tasks

    def fill_caches(self) -> None:
        checks_types = any(isinstance(c, Rule) and c.name == "mypy" for c in self.checks)
        if checks_types and mypy_check.installation():
            mypy_check.warm_cache(self.sandbox)

    def job(self, launch: Launch) -> Job | Finding:
        code = self._code(launch.asserts, launch.past_own_tests)
        if isinstance(code, Finding):
            return code
        task: dict[str, object] = {
            "file": self.source.main,
            "own_files": list(self.files),
            "wait_notice": WAIT_NOTICE if launch.interactive else b"",
            "today": launch.today,
            "luck": launch.luck + self.luck,
            "packages": self.package_path(),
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
                divider=NEXT_CALL.encode() if launch.call.prints else b"",
                is_silent=not (launch.interactive or launch.call.prints),
                definitions_only=self._top_level_is_fatal,
            )
        return Job(self.files, task=task, environment=packages.ENVIRONMENT)

    def retry(self, job: Job, run: Run) -> Job | None:
        if run.replies or job.task.get("definitions_only", True):
            return None
        self._top_level_is_fatal = True
        return job._replace(task={**job.task, "definitions_only": True})

    def crash(self, run: Run) -> Finding | None:
        if run.status == 1 and run.replies.startswith(b'{"raised"') and not run.stop:
            return self.exception(_last_reply(run))
        return super().crash(run)

    def exception(self, reply: Mapping[str, Any]) -> Finding:
        kind = str(reply.get("raised"))
        message = re.sub(r" at 0x[0-9a-fA-F]+", "", str(reply.get("message", "")))
        if kind == "$endless":
            same, away = (
                [name for name in str(text).split()[:_MOST_FRAMES] if name.isidentifier()]
                for text in (message, reply.get("away", ""))
            )
            loop = {"unchanged": same, "away": away, "is_counting": bool(reply.get("is_counting"))}
            return Finding(Reason.ENDLESS_LOOP, loop, _places(self.source, reply.get("frames")))
        error = f"{kind}: {message}"
        for start, stop in _LIMIT_ERRORS.items():
            if error.startswith(start):
                return endings.limit(stop)
        facts = {
            "kind": kind,
            "meaning": _MEANINGS.get(kind, ""),
            "error": error.removesuffix(": "),
        }
        facts |= {"stage": "needing"} if reply.get("loading") else {}
        reason = _REASONS.get(kind, Reason.EXCEPTION)
        return Finding(reason, facts, _places(self.source, reply.get("frames")), kind)

    def outline(self, with_spare: bool = False) -> Outline:
        from grader.languages.python import outline

        with_spare = with_spare and bool(self.source.spare)
        return self.once(("outline", with_spare), lambda: outline.read(self._readable(with_spare)))

    def spell(self, statement: str) -> str:
        from grader.languages.python import outline

        return outline.spell(statement)

    def type_errors(self) -> Finding | None:
        return self.once(
            "mypy", lambda: mypy_check.check(self.source, self.sandbox, self.package_path())
        )

    def lint(self, selection: Sequence[str]) -> Finding | None:
        return ruff_check.check(self.source, selection, self.sandbox)

    def package_path(self) -> list[str]:
        files = self.source.files
        return self.once("path", lambda: packages.path(self, files.values(), files))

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
        key = ("build", self.source.text, asserts, past_own_tests)
        return (self.original or self).once(key, lambda: self._compile(asserts, past_own_tests))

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
        if error.get("raised") == "TooLargeError":
            return Finding(Reason.TOO_LARGE, {"why": error["message"]})
        found = Finding(Reason.SYNTAX_ERROR, {"language": "Python", "file": source.main})
        if error:
            places = _places(source, error["frames"])
            found = found._replace(places=places).having(
                error=f"{error['raised']}: {error['message']}"
            )
        if _age(self.language) < 0:
            here, there = "{}.{}".format(*sys.version_info), self.language.version
            found = found.having(note=f"This is Python {here}, and Gradescope will use {there}.")
        return endings.build_stopped(run) or found


def _age(language: Language) -> int:
    """By how many versions the assignment's Python is older than this one."""
    return sys.version_info[1] - int(language.version.partition(".")[2] or sys.version_info[1])


def _places(source: Source, frames: object) -> list[Place]:
    found = []
    for frame in frames if isinstance(frames, list) else []:
        match frame:
            case [str(file), int(line), str(function)] if file in source.files and line < 1 << 30:
                found.append((file, line, function if function.isidentifier() else ""))
    # A recursion repeats its frames.
    return [source.place(*frame) for frame in list(dict.fromkeys(found))[-_MOST_FRAMES:]]


def _last_reply(run: Run) -> dict[str, Any]:
    try:
        reply = json.loads(run.replies.rstrip().rpartition(b"\n")[2][:100_000])
    except (ValueError, RecursionError):
        return {}
    return reply if isinstance(reply, dict) else {}
