"""What a run of `class` prints at its end."""

import statistics
from collections.abc import Iterator, Sequence
from pathlib import Path

from grader.classroom import adjustments, store
from grader.classroom.publish import Published
from grader.classroom.settings import Settings
from grader.classroom.store import Store
from grader.classroom.update import Updated
from grader.model.text import count, number
from grader.reports import class_records

_MOST_LISTED = 20


def lines(
    results: Store, settings: Settings, updated: Updated, published: Published, out: Path
) -> Iterator[str]:
    now, earlier, reasons = published.scores, results.earlier, updated.reasons
    left_out = [f"{path}: {reason}" for path, reason in settings.roster.skipped]
    unfinished = [
        f"{now[folder].student}: no points for {', '.join(mark.waiting)}"
        for folder, mark in published.marks.items()
        if mark.waiting
    ]
    notes = [*published.notes]
    if results.had_policy and not settings.scheme.policy:
        notes.append("The last run had a --policy. This one has none, so nothing was deducted.")
    sections = {
        "Left out": _first(left_out, out / store.SKIPPED),
        "Scores that moved": [
            f"{student}: {_score(earlier[folder].score)} -> {_score(score)}"
            for folder, (student, score) in now.items()
            if folder in earlier and earlier[folder].score != score
        ],
        "New": [
            f"{s.student}: {_score(s.score)}"
            for f, s in now.items()
            if earlier and f not in earlier
        ],
        "No longer in the class": [s.student for f, s in earlier.items() if f not in now],
        "Not graded": [f"{s.student}: {reasons[f]}" for f, s in now.items() if f in reasons],
        f"Unfinished, until you fill in {out / adjustments.FILE}": _first(
            unfinished, out / store.GRADES
        ),
        **_gradebook(settings, published, out),
        "Edited since the last run, and kept as": [str(out / p.name) for p in published.edited],
        "Note": notes,
    }
    for heading, items in sections.items():
        if items:
            yield f"{heading}:"
            yield from (f"  {class_records.legible(item)}" for item in items)
    unchanged = len(now) - updated.graded - len(reasons)
    tally = f"{updated.graded:,} graded, {unchanged:,} unchanged, {len(reasons):,} not graded."
    waiting = f" {len(unfinished):,} unfinished." if unfinished else ""
    yield f"{count(len(now), 'student')}: {tally}{waiting}"
    if scores := [each.score for each in now.values() if each.score is not None]:
        yield f"Median score: {_score(statistics.median(scores))}/{_score(settings.scheme.most)}."
    yield f"Open {out / store.INDEX}. The scores are in {out / store.GRADES}."
    if published.filled:
        written = count(published.filled.written, "score")
        yield f"Import {out / published.gradebook}, your gradebook with {written} filled in."
    yield f"What students may see is in {out / (published.feedback or store.HANDBACK)}."


def _gradebook(settings: Settings, published: Published, out: Path) -> dict[str, Sequence[str]]:
    if not (settings.gradebook and published.filled):
        return {}
    filled, reasons = published.filled, settings.gradebook.matches.reasons
    unmatched = [f"{published.scores[folder].student}: {why}" for folder, why in reasons.items()]
    return {
        f"Not matched to the gradebook (fill in a copy of {out / store.UNMATCHED} for --roster)": (
            _first(unmatched, out / store.UNMATCHED)
        ),
        "In the gradebook with no upload, and left as they were": [p.name for p in filled.absent],
        "Excused in the gradebook, and left so": [person.name for person in filled.excused],
        "Grades that the import will replace": [
            f"{name}: {before} -> {after}" for name, before, after in filled.replaced
        ],
    }


def _first(items: Sequence[str], file: Path) -> list[str]:
    rest = len(items) - _MOST_LISTED
    return [*items[:_MOST_LISTED], *([f"and {rest:,} more, in {file}"] if rest > 0 else [])]


def _score(score: float | None) -> str:
    return "no score" if score is None else number(score)
