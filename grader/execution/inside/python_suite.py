"""Run pytest on one file, and report on each test as soon as it is over.

Every warden loads this, so what is slow to import is imported only where it is used.
"""

import json
import os
import sys
import time
from collections.abc import Callable
from typing import Any

from . import gradescope_stand_in
from . import python_replies as replies
from .python_world import World

Task = dict[str, Any]

_MOST_TEXT = 2000
# None of these changes a verdict, and each takes time to start.
_UNUSED_PLUGINS = (
    "cacheprovider stepwise doctest junitxml pastebin faulthandler setuponly setupplan "
    "legacypath".split()
)


def run(task: Task, channel: int) -> int:
    seal = task.pop("seal")

    def send(**event: object) -> None:
        replies.send(channel, ["", seal + json.dumps(event)])

    sys.path += task["pytest_path"]
    os.environ["PYTEST_DISABLE_PLUGIN_AUTOLOAD"] = "1"
    import pytest

    send(ready=True)
    plugin = _Plugin(task, send)
    World(task)
    sys.path.insert(0, os.getcwd())
    # For a test that starts the program. A virtual environment's link is out of reach.
    sys.executable = task["python"]
    os.environ["PYTHONPATH"] = os.pathsep.join(task["packages"])
    gradescope_stand_in.install(plugin.scores)
    for name in task["stand_ins"]:
        from unittest.mock import MagicMock

        sys.modules[name] = MagicMock(__all__=[], __name__=name)
    options = [word for name in _UNUSED_PLUGINS for word in ("-p", f"no:{name}")]
    options += ["-c", os.devnull, "--rootdir=.", "--confcutdir=.", "--noconftest"]
    options += ["--tb=no", "-qq", "-W", "ignore"]
    options += ["-p", "conftest"] if task["has_conftest"] else []
    options += ["--collect-only"] if task["only_lists"] else []
    try:
        pytest.main([*options, f"./{task['suite']}"], [plugin])
    except BaseException as error:
        send(error=plugin.described(error))
    return 0


class _Plugin:
    def __init__(self, task: Task, send: Callable[..., None]) -> None:
        from unittest import TestCase

        self._task, self._send = task, send
        self._base, self._asserts = TestCase, dict(vars(TestCase))
        self._failure: Task | None = None
        self._compared: list[str] = []
        self._errors: dict[str, Task] = {}
        self.scores: list[float] = []
        self._started = 0.0

    def pytest_exception_interact(self, call: Any, report: Any) -> None:
        if report.when == "collect":
            error = call.excinfo.value
            wrapped = type(error).__name__ == "CollectError" and error.__cause__
            self._send(error=self.described(wrapped or error))

    def pytest_collection_modifyitems(self, items: list[Any]) -> None:
        if self._task["only_lists"]:
            self._send(tests=[_listed(item) for item in items if not _is_skipped(item)])
        elif self._task["tests"] is not None:
            wanted = set(self._task["tests"])
            items[:] = [item for item in items if item.nodeid in wanted]

    def pytest_runtest_logstart(self, nodeid: str) -> None:
        self._failure, self._compared, self._started = None, [], time.process_time()
        self.scores.clear()
        self._send(started=nodeid)

    def pytest_assertrepr_compare(self, op: str, left: object, right: object) -> None:
        self._compared = _shown(left, right) if op == "==" else []

    def pytest_runtest_makereport(self, call: Any) -> None:
        if call.excinfo:
            self._errors.setdefault("latest", self.described(call.excinfo.value))

    def pytest_runtest_logreport(self, report: Any) -> None:
        error = self._errors.pop("latest", {})
        # Only a mark can expect a failure: `pytest.xfail()` could be the student's own call.
        expected = hasattr(report, "wasxfail") and error.get("raised") != "XFailed"
        if (report.failed or (report.skipped and not expected)) and self._failure is None:
            self._failure = {**error, "printed": report.capstdout[:_MOST_TEXT]}

    def pytest_runtest_logfinish(self, nodeid: str) -> None:
        now = vars(self._base)
        if any(
            now.get(name) is not old
            for name, old in self._asserts.items()
            if name.startswith(("assert", "fail", "run"))
        ):
            self._failure = {"tampered": True}
        seconds = time.process_time() - self._started
        self._send(ended=nodeid, failure=self._failure, share=self.scores[-1:], seconds=seconds)

    def described(self, error: BaseException) -> Task:
        compared, trace = self._compared, error.__traceback__
        while trace:
            frame = trace.tb_frame
            if frame.f_code.co_name == "assertEqual" and "second" in frame.f_locals:
                compared = _shown(frame.f_locals["first"], frame.f_locals["second"])
            trace = trace.tb_next
        kept = error.__traceback__
        found: Task = json.loads(replies.raised(error, self._task["own_files"]))
        error.__traceback__ = kept
        return {**found, "compared": compared if isinstance(error, AssertionError) else []}


def _shown(*values: object) -> list[str]:
    try:
        return [repr(value)[:_MOST_TEXT] for value in values]
    except Exception:
        return []


def _is_skipped(item: Any) -> bool:
    from _pytest.skipping import evaluate_skip_marks

    holders = (getattr(item, "obj", None), getattr(item, "cls", None))
    return any(getattr(each, "__unittest_skip__", False) for each in holders) or bool(
        evaluate_skip_marks(item)
    )


def _listed(item: Any) -> Task:
    import inspect

    function = item.obj
    code = inspect.unwrap(function).__code__
    number = getattr(function, "__number__", None)
    return {
        "id": item.nodeid,
        "file": os.path.relpath(code.co_filename).replace(os.sep, "/"),
        "line": code.co_firstlineno,
        "title": (function.__doc__ or "").strip().partition("\n")[0],
        "weight": getattr(function, "__weight__", None),
        "number": None if number is None else str(number),
        "visibility": getattr(function, "__visibility__", None),
        "instead": getattr(function, "__hide_errors__", None),
    }
