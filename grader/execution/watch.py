"""Hold a running tree of processes to its limits, by looking at /proc."""

import os
import time
from typing import NamedTuple

from grader.execution.inside import proc, scratch
from grader.execution.records import MB, Job, Stop

INTERVAL = 0.02
_TICK = os.sysconf("SC_CLK_TCK")
_PAGE = os.sysconf("SC_PAGE_SIZE")
# Time spent queueing for a processor is not charged, up to this many times the wall limit.
_MOST_SLOWDOWN = 20


class Usage(NamedTuple):
    cpu_seconds: float
    memory: int
    tasks: int
    asleep: bool


def measure(warden: int) -> Usage:
    """Of everything below the warden. Orphans and zombies stay there until the run ends."""
    ticks = pages = tasks = 0
    asleep = True
    pending = proc.children(warden)
    while pending:
        pid = pending.pop()
        if fields := proc.stat_fields(pid):
            ticks += sum(map(int, fields[11:15]))
            tasks += int(fields[17])
            threads = [fields]
            if int(fields[17]) > 1:
                threads = [proc.stat_fields(f"{pid}/task/{id_}") for id_ in proc.threads(pid)]
            # A main thread that has exited shows no memory, while the others still use it.
            pages += max((int(thread[21]) for thread in threads if thread), default=0)
            asleep = asleep and not any(thread[:1] in ([b"R"], [b"D"]) for thread in threads)
            pending += proc.children(pid)
    return Usage(ticks / _TICK, pages * _PAGE, tasks, asleep and tasks > 0)


class Watch:
    def __init__(self, job: Job, warden: int, replies: int, folder: str | None) -> None:
        """`folder` is measured for disk use; it is None where the kernel limits that."""
        self._job, self._warden, self._replies, self._folder = job, warden, replies, folder
        self._renewals = job.renewals
        self._reply_size = 0
        self._started = self._looked = time.monotonic()
        self._cpu_before = self._slept = 0.0
        self._quiet_since: float | None = None
        # Until the next look. A run whose time was cut short is looked at more often.
        self.pause = min(INTERVAL, max(INTERVAL / 4, job.limits.cpu_seconds / 12))

    @property
    def quiet_seconds(self) -> float:
        return 0 if self._quiet_since is None else self._looked - self._quiet_since

    def wake(self) -> None:
        self._quiet_since = None

    def check(self) -> Stop | None:
        now = time.monotonic()
        if now - self._looked < self.pause:
            return None
        usage = measure(self._warden)
        if usage.asleep:
            # If we were held up ourselves, the program may have been waiting for us.
            self._slept += min(now - self._looked, 2 * INTERVAL)
        self._quiet_since = (self._quiet_since or now) if usage.asleep else None
        self._looked = now
        if self._renewals and (size := os.fstat(self._replies).st_size) > self._reply_size:
            self._renewals -= 1
            self._reply_size = size
            self._started, self._cpu_before, self._slept = now, usage.cpu_seconds, 0
        return self._exceeded(usage, now - self._started)

    def _exceeded(self, usage: Usage, elapsed: float) -> Stop | None:
        limits = self._job.limits
        cpu = usage.cpu_seconds - self._cpu_before
        if usage.tasks > limits.processes:
            return "processes"
        if usage.memory > limits.memory_mb * MB:
            return "memory"
        if self._folder and _overflows(self._folder, self._job.disk_bytes):
            return "disk"
        if cpu > limits.cpu_seconds:
            return "cpu"
        starved = elapsed > _MOST_SLOWDOWN * max(limits.wall_seconds, 1)
        return "wall" if cpu + self._slept > limits.wall_seconds or starved else None


def _overflows(folder: str, most_bytes: int) -> bool:
    pending, size, files = [folder], 0, 0
    while pending:
        try:
            with os.scandir(pending.pop()) as entries:
                for entry in entries:
                    files += 1
                    size += entry.stat(follow_symlinks=False).st_blocks * 512
                    if files > scratch.MOST_FILES or size > most_bytes:
                        return True
                    if entry.is_dir(follow_symlinks=False):
                        pending.append(entry.path)
        except OSError:
            continue
    return False
