"""A default mypy run, confined, from a warm cache that no student has written to."""

import importlib.util
import marshal
import os
import re
from collections.abc import Mapping, Sequence

from grader.execution.interpreter import Tool
from grader.execution.records import MB, Job, Run
from grader.execution.sandbox import Sandbox
from grader.languages.python import packages
from grader.model.errors import GraderError, ToolMissingError
from grader.model.finding import Finding, Reason
from grader.model.source import Source
from grader.model.text import encode
from grader.storage import cache

_CACHE = ".mypy_cache"
_WARM_UP = b"import collections, os, pathlib, random, re, string, sys, time, typing\n"
_OPTIONS = ["--config-file=", "--no-site-packages", "--no-error-summary", "--no-color-output"]
_ERROR = re.compile(r"^(.+?):(\d+): error: (.*)$", re.MULTILINE)
# These comments would switch mypy off for the whole file.
_SETTING = re.compile(r"(#[^\S\n]*)mypy:")
_LONE_COMMENT = re.compile(r"^(?:[^\S\n]|\ufeff)*#.*", re.MULTILINE)
_MOST_ERRORS = 5
_MODULES = ("mypy.main", "sqlite3")


def installation() -> list[str]:
    """The folder that mypy and its packages are in, if it is installed."""
    spec = importlib.util.find_spec("mypy")
    return [os.path.dirname(os.path.dirname(spec.origin))] if spec and spec.origin else []


def version() -> str:
    return "".join(cache.stamp(os.path.join(top, "mypy", "__init__.py")) for top in installation())


def check(source: Source, sandbox: Sandbox, allowed: Sequence[str]) -> Finding | None:
    """That a package in the `allowed` folders has no types is not the student's error."""
    if not installation():
        raise ToolMissingError("mypy is not installed. Install it with: python -m pip install mypy")
    files = {
        name: encode(_LONE_COMMENT.sub("", _SETTING.sub(r"\1", text)))
        for name, text in source.files.items()
    }
    run = _mypy(sandbox, {**warm_cache(sandbox), **files}, source.main)
    if run.succeeded:
        return None
    errors = _ERROR.findall(run.stdout)
    if run.stop or not errors:
        return Finding(Reason.TOOL_STOPPED, {"tool": "mypy", "file": source.main})
    errors = [error for error in errors if not _is_of_a_package(error[2], allowed)]
    if not errors:
        return None
    places = [
        source.place(file.replace("\\", "/"), int(line), detail=message)
        for file, line, message in errors[:_MOST_ERRORS]
    ]
    facts = {"tool": "mypy", "count": len(errors), "command": f"mypy {source.main}"}
    return Finding(Reason.TOOL_FOUND_ERRORS, facts, places)


def _is_of_a_package(message: str, allowed: Sequence[str]) -> bool:
    found = re.search(r'"([\w.]+)".*\[import-(not-found|untyped)\]', message)
    return found is not None and packages.provides(allowed, found[1])


def warm_cache(sandbox: Sandbox) -> dict[str, bytes]:
    key = cache.digest("mypy", cache.engine_digest(), version())
    stored = cache.read(key)
    if stored is None:
        run = _mypy(sandbox, {"_warm_up.py": _WARM_UP}, "_warm_up.py", collect=f"./{_CACHE}/")
        if run.stop == "deadline":
            return {}
        if not run.succeeded:
            raise GraderError(f"mypy does not work on this machine: {run.stdout}{run.stderr}")
        stored = marshal.dumps(run.collected())
        cache.write(key, stored)
    files: dict[str, bytes] = marshal.loads(stored)
    return files


def _mypy(sandbox: Sandbox, files: Mapping[str, bytes], main: str, collect: str = "") -> Run:
    task = {"name": "mypy", "path": installation(), "arguments": [*_OPTIONS, f"./{main}"]}
    job = Job(files, task=task, collect=collect, reply_bytes=32 * MB)
    return sandbox.run(job, Tool(tuple(installation()), _MODULES))
