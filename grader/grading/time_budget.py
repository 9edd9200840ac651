"""A program that hangs everywhere must not cost one whole timeout for each case."""

from collections.abc import Container

from grader.model.assignment import Case, Limits, Trial

# After this many runaways, each cuts the time of later runs of its kind, down to the least share.
# They always get these multiples of what the reference and the program itself have needed.
_WHOLE_TIMEOUTS = 2
_CUT = 1 / 4
_LEAST_SHARE = 1 / 30
_TIMES_REFERENCE = 10
_TIMES_OWN = 4
_WORTH_A_RETRY = 1.9


class TimeBudget:
    """Cases are known by their rank, which is the order in which they start."""

    def __init__(self) -> None:
        self._runaways: dict[int, Case] = {}
        self._running: dict[int, Case] = {}
        # The last trial that ran, and the share of its time that it was given.
        self._given: dict[int, tuple[Trial, float]] = {}
        self._own_seconds = 0.0

    def begin(self, rank: int, case: Case) -> None:
        self._running[rank] = case

    def end(self, rank: int, ran_away: bool) -> None:
        if ran_away and rank in self._given:
            self._runaways[rank] = self._running[rank]
        else:
            self._runaways.pop(rank, None)
        del self._running[rank]

    def note(self, seconds: float) -> None:
        """The program has needed this long for a run that it finished."""
        self._own_seconds = max(self._own_seconds, seconds)

    def limits(self, rank: int, case: Case, trial: Trial) -> Limits:
        share, whole = self._share(rank, case, trial), trial.limits
        self._given[rank] = trial, share
        return whole._replace(
            cpu_seconds=share * whole.cpu_seconds, wall_seconds=share * whole.wall_seconds
        )

    def stopped_too_soon(self, among: Container[int]) -> list[int]:
        """Runs whose time was cut further than what is known now would justify."""
        return [
            rank
            for rank, case in sorted(self._runaways.items())
            for trial, given in [self._given[rank]]
            if rank in among and self._share(rank, case, trial) > _WORTH_A_RETRY * given
        ]

    def _share(self, rank: int, case: Case, trial: Trial) -> float:
        suspects = {n: other for n, other in self._runaways.copy().items() if n < rank}
        if suspects:
            # If one of these finishes after all, `stopped_too_soon` makes up for it.
            suspects |= self._running.copy()
        kinds = [_kind(suspects[earlier]) for earlier in sorted(suspects) if earlier < rank]
        if len(kinds) < _WHOLE_TIMEOUTS:
            return 1
        needed = max(_TIMES_REFERENCE * trial.reference_seconds, _TIMES_OWN * self._own_seconds)
        cut = _CUT ** max(1, kinds[_WHOLE_TIMEOUTS - 1 :].count(_kind(case)))
        return min(1, max(_LEAST_SHARE, cut, needed / trial.limits.cpu_seconds))


def _kind(case: Case) -> str:
    """A script plays the program just as a session does."""
    return "session" if case.kind == "script" else case.kind
