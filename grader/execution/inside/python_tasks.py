"""Each thing that can be done with a student's Python, and the smaller of them."""

import _ast as ast
import atexit
import marshal
import os
import sys
from collections.abc import Callable
from typing import Any

from . import python_calls, python_own_tests, python_probes, python_suite
from . import python_replies as replies
from .python_loops import LoopWatch
from .python_steps import TooLargeError, check_size, names_bound, split
from .python_world import World, new_module

Task = dict[str, Any]


def perform(task: Task, channel: int) -> int:
    """Returns the exit status."""
    return _TASKS[task["name"]](task, channel)


def _compile(task: Task, channel: int) -> int:
    """Runs none of the student's code, so what it sends back can be trusted."""
    name, optimize = task["file"], task["optimize"]
    try:
        tree = _parse(task["source"], name)
        readable = _readable(task, check_size(tree, 0))
        if task["past_own_tests"]:
            python_own_tests.guard(tree)
        whole = compile(tree, name, "exec", dont_inherit=True, optimize=optimize)
        flags = whole.co_flags & _FUTURE
        steps = []
        if task["steps"]:
            for node, is_definition in split(tree):
                step = compile(ast.Module([node], []), name, "exec", flags, optimize=optimize)
                steps.append((step, is_definition, names_bound(node)))
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        replies.send(channel, [replies.raised(error, [name])])
        return 1
    for file, value in (("whole", whole), ("steps", steps), ("readable", readable)):
        with open(file, "wb") as output:
            marshal.dump(value, output)
    return 0


def _parse(source: str, name: str) -> Any:
    return compile(source, name, "exec", ast.PyCF_ONLY_AST, dont_inherit=True)


def _readable(task: Task, nodes: int) -> list[str]:
    """The other files that the grader can safely parse. One that is not valid never runs."""
    found = []
    for name, source in {**task["helpers"], **task["spare"]}.items():
        try:
            nodes = check_size(_parse(source, name), nodes)
            found.append(name)
        except TooLargeError:
            if name in task["helpers"]:
                raise
        except (SyntaxError, ValueError, RecursionError, MemoryError):
            continue
    return found


def _run(task: Task, channel: int) -> int:
    world = World(task)
    module = new_module("__main__", task["file"])
    status = 0

    def stop(reply: str) -> None:
        world.flush()
        replies.send(channel, [reply])
        os._exit(1)

    LoopWatch(task["own_files"], stop)
    try:
        exec(marshal.loads(task["code"]), vars(module))
    except SystemExit as end:
        status = end.code if isinstance(end.code, int) else int(end.code is not None)
        if isinstance(end.code, str):
            print(end.code, file=sys.stderr)
    except BaseException as error:
        replies.send(channel, [replies.raised(error, task["own_files"])])
        status = 1
    if threading := sys.modules.get("threading"):
        threading._shutdown()
    atexit._run_exitfuncs()
    world.flush()
    # Dropping the globals closes, and so flushes, any file that the program left open.
    vars(module).clear()
    return status & 0xFF


def _mypy(task: Task, channel: int) -> int:
    sys.path += task["path"]
    from mypy.main import main

    with open(1, "w", encoding="utf-8", closefd=False) as output:
        try:
            main(args=task["arguments"], stdout=output, stderr=output, clean_exit=True)
        except SystemExit as stop:
            return stop.code if isinstance(stop.code, int) else 2
    return 0


_FUTURE = 0x1000000  # from __future__ import annotations
_TASKS: dict[str, Callable[[Task, int], int]] = {
    "compile": _compile,
    "run": _run,
    "call": python_calls.call,
    "mypy": _mypy,
    "screen": python_probes.screen,
    "trace": python_probes.trace,
    "suite": python_suite.run,
}
