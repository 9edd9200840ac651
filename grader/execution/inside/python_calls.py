"""Load a student's Python one statement at a time, and call its functions and methods."""

import itertools
import marshal
import os
import types
from typing import Any

from . import python_replies as replies
from .python_loops import LoopWatch
from .python_world import World, new_module

Task = dict[str, Any]


def call(task: Task, channel: int) -> int:
    """Replies with one line on how loading went, then one line for each call."""
    world = World(task)
    module = new_module(task["file"].removesuffix(".py"), task["file"])
    lines: list[str] = []

    def stop(reply: str) -> None:
        world.flush()
        # Without a reply, a file that never finishes loading is tried again with less of it.
        if not world.is_loading or task["definitions_only"]:
            replies.send(channel, [*lines, reply])
        os._exit(1)

    LoopWatch(task["own_files"], stop)
    with world.loading():
        failed = _load(task, module)
    defined = [name for name, value in vars(module).items() if callable(value)]
    cause = failed.get(task["function"]) or failed.get("*")
    replies.send(channel, [replies.loaded(defined, cause)])
    if task["function"] not in defined:
        return 0
    function, in_place, random = getattr(module, task["function"]), task["in_place"], task["random"]
    inputs, block, divider = replies.read_inputs(task["inputs"]), task["block"], task["divider"]
    kept: list[object] = []
    while some := list(itertools.islice(inputs, block)):
        for arguments in some:
            if random:
                world.let_time_pass()
            if divider:
                world.flush()
                os.write(1, divider)
            try:
                if type(arguments) is list:
                    lines.append(replies.returned(function(*arguments), arguments, in_place))
                else:
                    value = replies.take_step(function, arguments, kept)
                    lines.append(replies.returned(value, arguments.get("args", []), in_place))
            except BaseException as error:
                # A name that a failed import left undefined is that import's fault.
                cause = failed.get(error.name or "") if isinstance(error, NameError) else None
                lines.append(cause or replies.raised(error, task["own_files"]))
                if isinstance(error, MemoryError | RecursionError):
                    # These are slow, and the first says all that there is to say.
                    replies.send(channel, lines)
                    return 0
        replies.send(channel, lines)
        lines.clear()
    world.flush()
    vars(module).clear()
    return 0


def _load(task: Task, module: types.ModuleType) -> dict[str, str]:
    """Run each top-level statement alone, so that a game or a failing test costs no function.

    Returns the error for each name that a failed statement would have given a value.
    """
    failed: dict[str, str] = {}
    for step, is_definition, names in marshal.loads(task["code"]):
        if is_definition or not task["definitions_only"]:
            try:
                exec(step, vars(module))
            except Exception as error:
                cause = failed.get(error.name or "") if isinstance(error, NameError) else None
                reply = cause or replies.raised(error, task["own_files"], loading=True)
                failed = dict.fromkeys(names, reply) | failed
            except BaseException:
                continue
    return failed
