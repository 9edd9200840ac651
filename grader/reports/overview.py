"""The class on one page: what most of it got wrong, and how each student did."""

import statistics
from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.model.assignment import Assignment
from grader.policy.mark import Mark
from grader.reports import class_records, mark_words, pages
from grader.reports.class_records import Attachment, Failure, Row, Skipped, Student
from grader.reports.likeness import Likeness

_BANDS = 10


class Listed(NamedTuple):
    """A line of the table of students."""

    student: Student
    report: str
    handback: str
    mark: Mark
    # Why the score is not just the program's.
    changes: Sequence[str]
    failed: int
    problems: Sequence[str]
    attachments: Sequence[Attachment]


class Cluster(NamedTuple):
    """Students who share a named mistake or a cause, or who went wrong in just the same way."""

    example: Failure
    students: list[Listed]
    # More cases in which these same students behave alike.
    other_cases: list[int]


class Band(NamedTuple):
    low: float
    high: float
    students: int


def render(
    assignments: Sequence[Assignment],
    rows: Iterable[Row],
    skipped: Sequence[Skipped],
    likenesses: Sequence[Likeness],
    notes: Sequence[str],
) -> bytes:
    names = class_records.case_names(assignments)
    table: list[Listed] = []
    failures: Counter[int] = Counter()
    clusters: dict[object, Cluster] = {}
    for row in rows:
        brief, listed = row.brief, _listed(row, names)
        table.append(listed)
        failures.update(brief.failed)
        keyed = {f.mistake or f.title or (f.case, f.behaviour): f for f in reversed(brief.failures)}
        for key, failure in keyed.items():
            cluster = clusters.setdefault(key, Cluster(failure, [], []))
            cluster.students.append(listed)
            clusters[key] = cluster._replace(example=min(cluster.example, failure, key=_untypical))
    # Those who are finished early are no sample of the class.
    unfinished = [listed for listed in table if listed.mark.waiting]
    found = (each.mark.program if unfinished else each.mark.score for each in table)
    scores = [score for score in found if score is not None]
    most = table[0].mark.program_most if unfinished else table[0].mark.most
    return pages.fill(
        "overview.html",
        title=class_records.title(assignments),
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
        graded=sum(listed.mark.program is not None for listed in table),
        ungraded=[each for each in table if each.mark.program is None and each.mark.score is None],
        unfinished=unfinished,
        attachments=_by_file(table),
        likenesses=likenesses,
        notes=list(map(class_records.legible, notes)),
    )


def _untypical(failure: Failure) -> tuple[bool, int]:
    """The best example has a repair, and a small one, so that it shows this cause alone."""
    changed = sum(line.label == "now" for line in failure.listing)
    return not changed, changed or not failure.listing


def _listed(row: Row, names: Sequence[str]) -> Listed:
    student, _, report, handback, brief, mark = row
    problems = dict.fromkeys(
        each.mistake or each.title or f'fails "{names[each.case]}"' for each in brief.failures
    )
    said = [brief.reason, *problems] if brief.reason else [*problems]
    changes = mark_words.for_staff(mark)
    return Listed(
        student, report, handback, mark, changes, len(brief.failed), said, brief.attachments
    )


def _by_file(table: Sequence[Listed]) -> dict[str, list[tuple[Listed, Attachment]]]:
    files: dict[str, list[tuple[Listed, Attachment]]] = {}
    for listed in table:
        for each in listed.attachments:
            shown = each._replace(found=class_records.legible(each.found))
            files.setdefault(each.wanted, []).append((listed, shown))
    return files


def _bands(scores: Sequence[float], most: float) -> list[Band]:
    """Tenths of the total, and full marks on their own."""
    counts = Counter(int(round(_BANDS * s / most, 9)) if most else _BANDS for s in scores)
    edges = [round(most * min(n, _BANDS) / _BANDS, 2) for n in range(_BANDS + 2)]
    return [Band(edges[n], edges[n + 1], counts[n]) for n in range(_BANDS + 1)]


def _ranked(clusters: Iterable[Cluster]) -> list[Cluster]:
    """The largest first. One set of students is shown once, unless it shares two known causes."""
    kept = []
    by_students: dict[tuple[str, ...], Cluster] = {}
    for cluster in sorted(clusters, key=lambda each: (not each.example.mistake, each.example.case)):
        first = by_students.setdefault(tuple(each.report for each in cluster.students), cluster)
        shared = len(cluster.students) > 1
        if cluster.example.mistake or (shared and (cluster.example.title or first is cluster)):
            kept.append(cluster)
        elif shared:
            first.other_cases.append(cluster.example.case)
    return sorted(kept, key=lambda each: -len(each.students))
