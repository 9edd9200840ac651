"""Build and run a program with the two commands that its assignment gives."""

import os
import re
import shlex
import shutil
from collections.abc import Sequence

from grader.execution.records import MB, Job, Run
from grader.execution.sandbox import Needs
from grader.languages import endings
from grader.languages.compiled import MOST_BUILT_BYTES
from grader.languages.program import Launch, Program
from grader.languages.tools import installation
from grader.model.assignment import Language
from grader.model.errors import ToolMissingError
from grader.model.finding import Finding, Reason
from grader.model.source import overlay
from grader.model.text import encode_files
from grader.storage import cache

_MOST_LINES = 12


class CommandsProgram(Program):
    @classmethod
    def needs(cls, language: Language) -> Needs:
        return Needs([path for tool in _tools(language) for path in installation(tool)])

    @classmethod
    def tool_versions(cls, language: Language) -> str:
        return " ".join(map(cache.stamp, _tools(language)))

    def build(self) -> Finding | None:
        built = self._built()
        return built if isinstance(built, Finding) else None

    def job(self, launch: Launch) -> Job | Finding:
        built = self._built()
        if isinstance(built, Finding):
            return built
        return Job(built, [*self._command(self.language.run), *launch.arguments], maps_freely=True)

    def _built(self) -> dict[str, bytes] | Finding:
        return self.once("build", self._build) if self.language.build else self._files()

    def _files(self) -> dict[str, bytes]:
        return overlay(self.files, encode_files(self.language.files))

    def _build(self) -> dict[str, bytes] | Finding:
        command = self._command(self.language.build)
        job = Job(self._files(), command, collect="./", maps_freely=True)
        run = self.sandbox.run(job._replace(reply_bytes=MOST_BUILT_BYTES))
        if not run.succeeded:
            return endings.build_stopped(run) or _build_failure(run)
        if len(run.replies) >= MOST_BUILT_BYTES:
            return Finding(
                Reason.TOO_LARGE, {"why": f"built, it is over {MOST_BUILT_BYTES // MB} MB"}
            )
        return run.collected()

    def _command(self, words: Sequence[str]) -> list[str]:
        main = self.source.main
        alike = [p for p in self._files() if os.path.splitext(p)[1] == os.path.splitext(main)[1]]
        # No name may read as an option, or to a shell as anything but a name.
        paths = [p if p[0].isalnum() else f"./{p}" for p in sorted(alike, key=main.__ne__)]

        def filled(word: str) -> list[str]:
            marks = {"{file}": main, "{files}": shlex.join(paths)}
            whole = re.sub(r"\{files?\}", lambda mark: marks[mark[0]], word)
            return paths if word == "{files}" else [whole]

        first, *rest = (each for word in words for each in filled(word))
        return [first if _is_local(words[0]) else _locate(first), *rest]


def _is_local(program: str) -> bool:
    return program.startswith(("./", "{file}"))


def _tools(language: Language) -> list[str]:
    commands = [command for command in (language.build, language.run) if command]
    return [_locate(command[0]) for command in commands if not _is_local(command[0])]


def _locate(name: str) -> str:
    """Passes over the shims of version managers, which need the user's home folder to work."""
    folders = os.environ.get("PATH", os.defpath).split(os.pathsep)
    search = os.pathsep.join(folder for folder in folders if not folder.endswith("shims"))
    if path := shutil.which(name, path=search):
        return os.path.abspath(path)
    raise ToolMissingError(f"This assignment needs the program `{name}`, which is not installed.")


def _build_failure(run: Run) -> Finding:
    lines = (run.stderr + run.stdout).strip().split("\n")[:_MOST_LINES]
    return Finding(Reason.NO_BUILD, {"build_output": lines})
