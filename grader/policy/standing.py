"""Where a submission to Gradescope stands under a policy, from its submission_metadata.json."""

from collections.abc import Mapping, Sequence
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from grader.policy import lateness, times
from grader.policy.lateness import Lateness, Policy

Record = Mapping[str, Any]
# In the `extra_data` of our results. Gradescope hands a run only the latest of those, so the
# count is carried from each to the next.
ATTEMPTS_USED = "attempts_used"


class Standing(NamedTuple):
    lateness: Lateness | None
    limit: int | None
    # Before this submission.
    used: int
    # The results of the last submission that was graded, as far as they are known.
    earlier: Record | None

    @property
    def is_over_limit(self) -> bool:
        return self.limit is not None and self.used >= self.limit

    @property
    def keeps_earlier(self) -> bool:
        """Work after the cut-off earns nothing, and must not replace what was earned in time."""
        too_late = bool(self.lateness and self.lateness.missed_cutoff)
        return self.is_over_limit or (too_late and self.earlier is not None)


def of(policy: Policy, metadata: Record) -> Standing:
    """Raises `ValueError`, `LookupError` or `TypeError` if the metadata is not as documented."""
    # Never the clock: a regrade runs long after the submission was made.
    submitted = _moment(metadata["created_at"])
    previous = [
        each
        for each in metadata.get("previous_submissions") or ()
        if not each.get("autograder_error") and _moment(each["submission_time"]) < submitted
    ]
    previous.sort(key=lambda each: _moment(each["submission_time"]))
    graded = list(filter(_was_graded, previous))
    earlier = None
    if graded:
        earlier = {"score": float(graded[-1].get("score") or 0), **_results(graded[-1])}
    late = lateness.judge(policy, submitted, _extension(policy, metadata))
    return Standing(late, policy.attempts, _used(previous), earlier)


def _extension(policy: Policy, metadata: Record) -> timedelta:
    """A due date of a member's own. A group has one score, so it gets the longest."""
    usual = (metadata.get("assignment") or {}).get("due_date")
    own = [(user.get("assignment") or {}).get("due_date") for user in metadata.get("users") or ()]
    given = [_moment(due) for due in own if due and not (usual and _moment(due) <= _moment(usual))]
    return max([policy.due, *given]) - policy.due if policy.due else timedelta()


def _used(previous: Sequence[Record]) -> int:
    used = 0
    for each in previous:
        counted = used + 1 if _was_graded(each) else used
        used = int(_extra(each).get(ATTEMPTS_USED, counted))
    return used


def _was_graded(submission: Record) -> bool:
    """A fault of ours scores 0. Without its results, a 0 gets the benefit of the doubt."""
    if _results(submission):
        return not _extra(submission).get("grader_error")
    return float(submission.get("score") or 0) > 0


def _results(submission: Record) -> Record:
    return submission.get("results") or {}


def _extra(submission: Record) -> Record:
    return _results(submission).get("extra_data") or {}


def _moment(text: str) -> datetime:
    moment = times.parse(text)
    if moment.tzinfo is None:
        raise ValueError(f"{text} has no zone")
    return moment
