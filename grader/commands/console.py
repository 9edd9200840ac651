"""Standard streams that never fail: a result must not depend on who is reading it."""

import io
import os
import sys
from typing import Any


class _Unbreakable(io.FileIO):
    def write(self, data: Any, /) -> int:
        try:
            return super().write(data)
        except OSError:
            # The reader, such as `head`, has seen enough, or the disk behind it is full.
            return len(data)


def make_unbreakable() -> None:
    # A closed stream's number would otherwise go to the next file or socket that is opened.
    while (spare := os.open(os.devnull, os.O_RDWR)) <= 2:
        os.set_inheritable(spare, True)
    os.close(spare)
    for number, name in ((1, "stdout"), (2, "stderr")):
        stream = getattr(sys, name)
        if stream is None or (stream is getattr(sys, f"__{name}__") and not stream.isatty()):
            if stream is not None:
                stream.flush()
            # UTF-8, or a pipe on Windows or under LC_ALL=C would fail on the first symbol.
            buffer = io.BufferedWriter(_Unbreakable(number, "w", closefd=False))
            stream = io.TextIOWrapper(buffer, "utf-8", line_buffering=True)
            setattr(sys, name, stream)
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
