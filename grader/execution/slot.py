"""The grader's side of a warden: on Linux, one place where one confined job runs at a time."""

import contextlib
import marshal
import os
import select
import socket
from collections.abc import Mapping
from typing import Any

from grader.execution import launcher
from grader.execution.interpreter import Tool
from grader.execution.process import CHUNK, Process, WardenGoneError, receive
from grader.execution.records import Conversation, Job, Run
from grader.execution.terminal import Terminal
from grader.execution.watch import INTERVAL


class Slot:
    def __init__(self, plan: Mapping[str, Any], deadline: float, tool: Tool | None = None) -> None:
        """Starts the warden and returns at once, so that it gets ready while we do."""
        self._plan, self._tool = dict(plan), tool
        self.deadline = deadline
        self._facts: dict[str, Any] = {}
        self._launch()

    @property
    def facts(self) -> Mapping[str, Any]:
        """The warden's `pid`, its `work` folder, its `layers` and `tools_readable`."""
        if not self._facts:
            try:
                self._facts = receive(self._line)
            except WardenGoneError:
                if "namespaces" in self._plan["without"] or self._hung_up:
                    raise
                self.close()
                self._plan["without"] = [*self._plan["without"], "namespaces"]
                self._launch()
                self._facts = receive(self._line)
        return self._facts

    def run(self, job: Job) -> Run:
        (child_in, feed), (stdout, child_out), (stderr, child_err) = (os.pipe() for _ in range(3))
        outputs = {stdout: bytearray(), stderr: bytearray()}
        with contextlib.ExitStack() as stack:
            for descriptor in outputs:
                stack.callback(os.close, descriptor)
            keyboard = stack.enter_context(open(feed, "wb", buffering=0))
            process = self._start(job, (child_in, child_out, child_err))
            stack.callback(process.close)
            for descriptor in (feed, *outputs):
                os.set_blocking(descriptor, False)
                process.poller.register(descriptor, select.POLLIN | select.POLLOUT)
            unsent = memoryview(job.stdin)
            while not process.ended:
                for ready in process.wait(INTERVAL):
                    if ready in outputs:
                        _read_into(outputs[ready], ready, process)
                        continue
                    try:
                        unsent = unsent[keyboard.write(unsent) or 0 :]
                    except BrokenPipeError:
                        unsent = unsent[:0]
                    if not unsent:
                        process.poller.unregister(feed)
                        keyboard.close()
            for descriptor, output in outputs.items():
                while _read_into(output, descriptor, process):
                    pass
            return process.result(outputs[stdout], outputs[stderr])

    def converse(self, job: Job) -> Conversation:
        return Terminal(lambda streams: self._start(job, streams))

    def hang_up(self) -> None:
        """Safe from any thread: the warden kills what is running and removes its folder."""
        self._hung_up = True
        with contextlib.suppress(OSError):
            self._line.shutdown(socket.SHUT_WR)

    def close(self) -> None:
        self.hang_up()
        # The other end closes only when the warden has cleared up.
        with self._line, contextlib.suppress(OSError):
            while self._line.recv(CHUNK):
                pass

    def _start(self, job: Job, streams: tuple[int, int, int]) -> Process:
        facts = self.facts
        return Process(self._line, facts, self.deadline, job, streams)

    def _launch(self) -> None:
        self._hung_up = False
        self._line = launcher.new_warden(marshal.dumps(self._plan), self._tool)


def _read_into(output: bytearray, descriptor: int, process: Process) -> bool:
    try:
        data = os.read(descriptor, CHUNK)
    except BlockingIOError:
        return False
    if not data:
        with contextlib.suppress(KeyError):
            process.poller.unregister(descriptor)
    output += process.allow(data)
    return bool(data)
