"""Keep one worker process busy on each core. A worker that dies is replaced."""

import contextlib
import pickle
import subprocess
import sys
import threading
from collections.abc import Iterable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, ThreadPoolExecutor, wait

from grader.classroom.course import Course
from grader.classroom.one_upload import NotGraded, Outcome, Task
from grader.storage import cache

# -I keeps the working folder, which may be full of students' modules, off the import path.
_START = (
    "import sys; sys.path[:] = sys.argv[1:]; from grader.classroom import worker; worker.serve()"
)
_ATTEMPTS = 2
# On top of the assignments' own deadlines, which end a slow submission long before this does.
_SPARE_SECONDS = 300


@contextlib.contextmanager
def outcomes(
    course: Course, tasks: Iterable[Task], jobs: int
) -> Iterator[Iterator[tuple[Task, Outcome]]]:
    """In the order in which they finish. Leaving the `with` ends every worker."""
    workers = [_Worker(course) for _ in range(jobs)]
    with ThreadPoolExecutor(jobs) as threads:
        try:
            yield _distribute(iter(tasks), workers, threads)
        finally:
            for worker in workers:
                worker.dismiss()
            for worker in workers:
                worker.wait()


def _distribute(
    tasks: Iterator[Task], workers: list["_Worker"], threads: ThreadPoolExecutor
) -> Iterator[tuple[Task, Outcome]]:
    running: dict[Future[Outcome], tuple[_Worker, Task]] = {}

    def employ(worker: _Worker) -> None:
        if task := next(tasks, None):
            running[threads.submit(worker.grade, task)] = worker, task

    for worker in workers:
        employ(worker)
    while running:
        # Windows delivers Ctrl-C only between waits.
        for future in wait(running, timeout=0.5, return_when=FIRST_COMPLETED).done:
            worker, task = running.pop(future)
            employ(worker)
            yield task, future.result()


class _Worker:
    def __init__(self, course: Course) -> None:
        self._course = course
        self._process: subprocess.Popen[bytes] | None = None
        self._dismissed = False
        self._lock = threading.Lock()

    def grade(self, task: Task) -> Outcome:
        for _ in range(_ATTEMPTS):
            with self._lock:
                if self._dismissed:
                    break
                messages = [task] if self._process else [self._course, task]
                process = self._process = self._process or _start()
            try:
                return self._exchange(process, messages)
            except (EOFError, OSError, ValueError, pickle.UnpicklingError):
                _hang_up(process)
                process.wait()
                self._process = None
        return NotGraded("The process that was grading it died, twice. Run the command again.")

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            if process := self._process:
                _hang_up(process)

    def wait(self) -> None:
        if process := self._process:
            process.wait()

    def _exchange(self, process: "subprocess.Popen[bytes]", messages: Iterable[object]) -> Outcome:
        assert process.stdin and process.stdout
        seconds = _SPARE_SECONDS + sum(each.deadline_seconds for each in self._course.assignments)
        watchdog = threading.Timer(seconds, process.kill)
        watchdog.start()
        try:
            process.stdin.write(b"".join(map(pickle.dumps, messages)))
            process.stdin.flush()
            outcome: Outcome = pickle.load(process.stdout)
            return outcome
        finally:
            watchdog.cancel()


def _start() -> "subprocess.Popen[bytes]":
    python = [sys.executable, "-I", "-X", f"utf8={sys.flags.utf8_mode}"]
    return subprocess.Popen(
        [*python, "-c", _START, str(cache.ENGINE.parent), *filter(None, sys.path)],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        # Ctrl-C reaches only the parent, which then ends the workers in good order.
        start_new_session=True,
    )


def _hang_up(process: "subprocess.Popen[bytes]") -> None:
    assert process.stdin
    with contextlib.suppress(OSError):
        process.stdin.close()
