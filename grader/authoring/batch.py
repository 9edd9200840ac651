"""Many gradings at once, each on one core."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor, as_completed
from typing import Any, Protocol, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Progress(Protocol):
    """Shows how far a loop has come."""

    def __call__(self, steps: Iterable[Any], title: str, total: int) -> Iterable[Any]: ...


class Batch:
    def __init__(self, cores: int, progress: Progress) -> None:
        self.cores, self._progress = cores, progress

    def map(self, title: str, work: Callable[[T], R], items: Sequence[T]) -> list[R]:
        """After an error or Ctrl-C, nothing more is started."""
        if not items:
            return []
        pool = ThreadPoolExecutor(self.cores)
        try:
            futures = [pool.submit(work, item) for item in items]
            for future in self._progress(as_completed(futures), title, len(futures)):
                future.result()
            return [future.result() for future in futures]
        finally:
            pool.shutdown(cancel_futures=True)
