"""A process that grades one entry after another, until the pipe from its parent closes."""

import contextlib
import os
import pickle
import queue
import signal
import sys
import threading
import time
from typing import Any

from grader.classroom import one_upload
from grader.classroom.download import open_download
from grader.reports.errors import explain

_GRACE_SECONDS = 5


def serve() -> None:
    """The first message is the `Course`. Each later one is a `Task`, and gets an `Outcome`."""
    signal.signal(signal.SIGINT, signal.default_int_handler)
    messages: queue.SimpleQueue[Any] = queue.SimpleQueue()
    parent_gone = contextlib.suppress(KeyboardInterrupt, BrokenPipeError)
    with parent_gone, open(sys.stdout.fileno(), "wb", closefd=False) as replies:
        threading.Thread(target=_listen, args=[messages], daemon=True).start()
        course = messages.get()
        download = None
        while task := messages.get():
            try:
                download = download or open_download(course.download)
                outcome = one_upload.grade(course, download, task)
            except Exception as error:
                outcome = one_upload.NotGraded(explain(error, in_one_line=True))
            pickle.dump(outcome, replies)
            replies.flush()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _listen(messages: "queue.SimpleQueue[Any]") -> None:
    ended = contextlib.suppress(EOFError, OSError, pickle.UnpicklingError)
    # Not sys.stdin itself: Python cannot exit while a thread is reading that.
    with ended, open(sys.stdin.fileno(), "rb", closefd=False) as orders:
        while True:
            messages.put(pickle.load(orders))
    # The parent has finished or died. An interrupt lets the sandbox clear up.
    signal.raise_signal(signal.SIGINT)
    messages.put(None)
    time.sleep(_GRACE_SECONDS)
    os._exit(1)
