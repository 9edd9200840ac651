"""The slots that one program runs in. Two programs never share a sandbox."""

import contextlib
import os
import queue
import sys
import time
from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, NamedTuple

from grader.execution import view
from grader.execution.interpreter import Tool
from grader.execution.records import TOOL_LIMITS, Conversation, Job, Run
from grader.execution.switches import has_warden, switched_off
from grader.model.errors import GraderError
from grader.storage import cache

if TYPE_CHECKING:
    from grader.execution.pipes import PipeSlot
    from grader.execution.slot import Slot


class Needs(NamedTuple):
    """What a language asks of the sandbox."""

    toolchain: Sequence[str] = ()


def usable_cores() -> int:
    """A container's quota counts: Gradescope shows many cores and gives half of one."""
    cores = len(os.sched_getaffinity(0)) if sys.platform == "linux" else os.cpu_count() or 1
    for name in ("cpu.max", "cpu/cpu.cfs_quota_us"):
        with contextlib.suppress(OSError, ValueError), open(f"/sys/fs/cgroup/{name}") as file:
            quota, period, *_ = [*map(int, file.read().split()), 100_000]
            if quota > 0:
                cores = min(cores, max(1, round(quota / period)))
    return cores


class Sandbox:
    def __init__(self, needs: Needs, secrets: Sequence[str], slots: int, seconds: float) -> None:
        """`secrets` stay unreadable even if they lie inside a system folder."""
        self.deadline = time.monotonic() + seconds
        self._slots: list[Slot | PipeSlot] = []
        self._is_over = False
        self.size, self._plan = slots, _plan(needs, secrets) if has_warden() else {}
        if self._plan:
            from grader.execution import slot

            self._slots += [slot.Slot(self._plan, self.deadline) for _ in range(slots)]
        else:
            from grader.execution import pipes

            self._slots += [pipes.PipeSlot(self.deadline) for _ in range(slots)]
        self._free: queue.SimpleQueue[Slot | PipeSlot] = queue.SimpleQueue()
        for each in self._slots:
            self._free.put(each)

    def __enter__(self) -> "Sandbox":
        return self

    def __exit__(self, *_: object) -> None:
        self.hang_up()
        for slot in self._slots:
            slot.close()

    @property
    def layers(self) -> list[str]:
        with self._borrow() as slot:
            return list(slot.facts["layers"])

    @property
    def lacks(self) -> list[str]:
        with self._borrow() as slot:
            return list(slot.facts["lacks"])

    @property
    def tools_readable(self) -> bool:
        """Whether confined programs can reach the cache of tools."""
        with self._borrow() as slot:
            return bool(slot.facts["tools_readable"])

    def run(self, job: Job, tool: Tool | None = None) -> Run:
        """With a `tool`, it gets a slot of its own, in which that is already loaded."""
        with self._borrow(tool) as slot:
            run = slot.run(job)
            # A kill that is not ours may be the machine's, when it is short of memory.
            if _killed_by_another(run):
                run = slot.run(job)
        if _killed_by_another(run) and job.limits == TOOL_LIMITS:
            raise GraderError("The machine killed a build or a check twice. Is it out of memory?")
        return run

    @contextlib.contextmanager
    def converse(self, job: Job) -> Iterator[Conversation]:
        """The caller must `finish` the conversation."""
        with self._borrow() as slot:
            yield slot.converse(job)

    def extend(self, seconds: float) -> None:
        """Move the deadline, for time that was spent on something else than grading."""
        self.deadline += seconds
        for slot in self._slots:
            slot.deadline = self.deadline

    def hang_up(self) -> None:
        """End whatever is running. Threads that wait on it get a `GraderError`."""
        self._is_over = True
        for slot in self._slots:
            slot.hang_up()

    @contextlib.contextmanager
    def _borrow(self, tool: Tool | None = None) -> Iterator["Slot | PipeSlot"]:
        if tool and self._plan:
            from grader.execution.slot import Slot

            self._slots.append(own := Slot(self._plan, self.deadline, tool))
            if self._is_over:
                own.hang_up()
            yield own
            own.hang_up()
            return
        slot = self._free.get()
        try:
            yield slot
        finally:
            self._free.put(slot)


def _killed_by_another(run: Run) -> bool:
    return run.status == -9 and run.stop is None


def _plan(needs: Needs, secrets: Sequence[str]) -> dict[str, object]:
    tools = cache.tools_folder()
    with contextlib.suppress(OSError):
        tools.mkdir(parents=True, exist_ok=True)
    ours = [str(cache.ENGINE), str(cache.folder() / "private")]
    hidden = [os.path.realpath(path) for path in (*secrets, *ours, *view.working_folder())]
    roots = view.roots([*needs.toolchain, str(tools)])
    # A folder that programs need cannot be hidden whole; the secret files in it still are.
    hidden = [path for path in hidden if path not in roots]
    return {
        "temporary": [os.path.abspath(os.environ.get("TMPDIR") or "/tmp"), "/tmp", "/var/tmp"],
        "without": switched_off(),
        "readable": list(view.without(roots, hidden)),
        # Python lists a folder to import from it, also one that was cut up.
        "listable": [view.standard_library(), *needs.toolchain],
        "essential": [os.__file__, *needs.toolchain],
        "tools": [str(tools)],
    }
