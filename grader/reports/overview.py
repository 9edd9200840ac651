"""The class on one page: what most of it got wrong, and how each student did."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.model.assignment import Assignment
from grader.reports import marks, pages
from grader.reports.marks import Failure, Row, Skipped, Student

_BANDS = 10


class Listed(NamedTuple):
    """A line of the table of students."""

    student: Student
    report: str
    score: float | None
    failed: int
    problems: Sequence[str]


class Cluster(NamedTuple):
    """Students who made one named mistake, or who went wrong in just the same way."""

    example: Failure
    students: list[Listed]
    # More cases in which these same students behave alike.
    other_cases: list[int]


class Band(NamedTuple):
    low: float
    high: float
    students: int


def render(
    assignments: Sequence[Assignment], rows: Iterable[Row], skipped: Sequence[Skipped]
) -> bytes:
    names = marks.case_names(assignments)
    table: list[Listed] = []
    failures: Counter[int] = Counter()
    clusters: dict[object, Cluster] = {}
    for row in rows:
        mark = row.mark
        problems = dict.fromkeys(
            each.mistake or f'fails "{names[each.case]}"' for each in mark.failures
        )
        reasons = [mark.reason] if mark.reason else []
        listed = Listed(
            row.student, row.report, mark.score, len(mark.failed), [*reasons, *problems]
        )
        table.append(listed)
        failures.update(mark.failed)
        keyed = {f.mistake or (f.case, f.behaviour): f for f in reversed(mark.failures)}
        for key, failure in keyed.items():
            clusters.setdefault(key, Cluster(failure, [], [])).students.append(listed)
    scores = [listed.score for listed in table if listed.score is not None]
    most = marks.max_score(assignments)
    return pages.fill(
        "overview.html",
        title=marks.title(assignments),
        most=most,
        scores=scores,
        median=statistics.median(scores or [0]),
        mean=statistics.fmean(scores or [0]),
        bands=_bands(scores, most),
        clusters=_ranked(clusters.values()),
        names=names,
        cases=sorted(((n, failures[n]) for n in range(len(names))), key=lambda pair: -pair[1]),
        table=table,
        skipped=skipped,
    )


def _bands(scores: Sequence[float], most: float) -> list[Band]:
    """Tenths of the total, and full marks on their own."""
    counts = Counter(int(round(_BANDS * s / most, 9)) if most else _BANDS for s in scores)
    edges = [round(most * min(n, _BANDS) / _BANDS, 2) for n in range(_BANDS + 2)]
    return [Band(edges[n], edges[n + 1], counts[n]) for n in range(_BANDS + 1)]


def _ranked(clusters: Iterable[Cluster]) -> list[Cluster]:
    """The largest first. One set of students is shown once, unless it made two named mistakes."""
    kept = []
    by_students: dict[tuple[str, ...], Cluster] = {}
    for cluster in sorted(clusters, key=lambda each: (not each.example.mistake, each.example.case)):
        first = by_students.setdefault(tuple(each.report for each in cluster.students), cluster)
        shared = len(cluster.students) > 1
        if cluster.example.mistake or (shared and first is cluster):
            kept.append(cluster)
        elif shared:
            first.other_cases.append(cluster.example.case)
    return sorted(kept, key=lambda each: -len(each.students))
