"""Run ruff, confined, with the author's selection and none of the student's settings."""

import os
import re
from collections.abc import Sequence

from grader.execution.records import Job
from grader.execution.sandbox import Sandbox
from grader.model.errors import GraderError, ToolMissingError
from grader.model.finding import Finding, Reason
from grader.model.source import Source
from grader.model.text import encode_files

_FOUND = re.compile(r"^(.+?):(\d+):\d+: (.*)$", re.MULTILINE)
_MOST_SHOWN = 5


def installation() -> list[str]:
    import importlib.util

    spec = importlib.util.find_spec("ruff")
    if spec is None or spec.origin is None:
        return []
    # pip puts the program in the bin, or Scripts, beside or above the folder of packages.
    above = [os.path.abspath(os.path.join(spec.origin, *[".."] * steps)) for steps in (5, 4, 3)]
    paths = (os.path.join(top, name) for top in above for name in ("bin/ruff", "Scripts/ruff.exe"))
    return [path for path in paths if os.path.isfile(path)][:1]


def check(source: Source, selection: Sequence[str], sandbox: Sandbox) -> Finding | None:
    if not installation():
        raise ToolMissingError("ruff is not installed. Install it with: python -m pip install ruff")
    options = ["check", "--isolated", "--ignore-noqa", "--select", ",".join(selection)]
    command = [*installation(), *options, "--no-cache", "--output-format=concise", "--quiet"]
    job = Job(encode_files(source.files), [*command, *(f"./{path}" for path in source.files)])
    run = sandbox.run(job._replace(environment={"RAYON_NUM_THREADS": "1"}, maps_freely=True))
    if run.status == 2 and not run.stop:
        raise GraderError(f"ruff refuses this assignment's selection: {run.stderr.strip()[:300]}")
    found = _FOUND.findall(run.stdout)
    if run.succeeded or not found:
        return (
            None
            if run.succeeded
            else Finding(Reason.TOOL_STOPPED, {"tool": "ruff", "file": source.main})
        )
    places = [
        source.place(file.replace("\\", "/"), int(line), detail=said)
        for file, line, said in found[:_MOST_SHOWN]
    ]
    facts = {
        "tool": "ruff",
        "count": len(found),
        "command": " ".join(["ruff", *options, source.main]),
    }
    return Finding(Reason.TOOL_FOUND_ERRORS, facts, places)
