"""The time as a student's Python sees it: pauses are skipped, and the date can be fixed."""

import time
from collections.abc import Callable
from typing import Any


class Clock:
    def __init__(self, today: str) -> None:
        """`today` is a date or a moment in ISO form, or "" for the real one."""
        self._skipped = 0.0
        vars(time).update(
            {name: self._ahead(name) for name in ("time", "monotonic", "perf_counter")}
        )
        vars(time).update(sleep=self.skip)
        if today:
            set_date(today)

    def skip(self, seconds: float) -> None:
        self._skipped += seconds

    def _ahead(self, name: str) -> Callable[[], float]:
        clock: Callable[[], float] = getattr(time, name)
        return lambda: clock() + self._skipped


def set_date(today: str) -> None:
    import datetime

    real_date, real_moment, running = datetime.date, datetime.datetime, time.time
    # A day is met at noon, so that it is the same day all through a run.
    shift = real_moment.fromisoformat(today if "T" in today else f"{today}T12:00").timestamp()
    shift -= running()

    def now() -> float:
        return running() + shift

    def at_now(name: str) -> Callable[..., Any]:
        convert = getattr(time, name)
        return lambda seconds=None: convert(now() if seconds is None else seconds)

    class Same(type):
        """So that a real date, such as a sum of two, still counts as one of these."""

        def __instancecheck__(cls, value: object) -> bool:
            return isinstance(value, cls.__mro__[1])

    shared = {"__module__": "datetime", "today": classmethod(lambda cls: cls.fromtimestamp(now()))}
    moments = {
        "now": classmethod(lambda cls, tz=None: cls.fromtimestamp(now(), tz)),
        "utcnow": classmethod(lambda cls: cls(*time.gmtime()[:6])),
    }
    vars(datetime).update(
        date=Same("date", (real_date,), shared),
        datetime=Same("datetime", (real_moment,), shared | moments),
    )
    strftime = time.strftime
    vars(time).update({name: at_now(name) for name in ("localtime", "gmtime", "ctime")}, time=now)
    vars(time).update(strftime=lambda form, when=None: strftime(form, when or time.localtime()))
