"""From the stored grades to marks, and to every file that shows them. Nothing is graded here."""

from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom import adjustments, canvas, comparing, handback, moodle, store
from grader.classroom.gradebook import filling, matching
from grader.classroom.gradebook.filling import Filled
from grader.classroom.settings import Gradebook, Settings
from grader.classroom.store import Score, Store
from grader.model.text import count
from grader.policy.mark import Adjustment, Mark
from grader.reports import class_records, html, overview, spreadsheets
from grader.reports.class_records import Brief, Row

_MOST_NAMED = 10


class Published(NamedTuple):
    """Mappings are by the name of a student's folder."""

    marks: Mapping[str, Mark]
    scores: Mapping[str, Score]
    notes: Sequence[str]
    filled: Filled | None
    # Paths in the output folder, or "".
    gradebook: str
    feedback: str
    edited: Sequence[Path]


def publish(results: Store, settings: Settings, reasons: Mapping[str, str]) -> Published:
    """`reasons` are those of the students who were not graded."""
    assignments, students, book = (
        settings.assignments,
        settings.directory.students,
        settings.gradebook,
    )
    settings.form.offer()
    # Again, since it may have been saved while the class was being graded.
    adjusted = settings.form.read()
    given = {}
    for folder, student in students.items():
        program = None if folder in reasons else results.brief(folder).score
        given[folder] = settings.scheme.mark(
            student, program, adjusted.given.get(folder, Adjustment())
        )
    pages, works = _pages_and_works(results, settings, given)
    likenesses = comparing.compare(results, works, settings.others)
    names = _names_in_zip(settings)
    notes = [
        *settings.scheme.caveats(students.values(), adjusted.given.values()),
        *_form_notes(settings, adjusted),
        *_zip_notes(settings, [folder for folder in pages if not names[folder]]),
    ]

    def rows() -> Iterator[Row]:
        """Read afresh for each file, so that a large class is never in memory at once."""
        return _rows(results, settings, given, reasons)

    skipped = [
        class_records.Skipped(*map(class_records.legible, each)) for each in settings.roster.skipped
    ]
    most, has_ids = settings.scheme.most, settings.roster.layout == canvas.LAYOUT
    files = {
        store.GRADES: spreadsheets.grades(assignments, rows()),
        store.CANVAS: spreadsheets.canvas(assignments, rows() if has_ids else (), most),
        store.SKIPPED: spreadsheets.skipped(skipped),
        store.SIMILARITY: spreadsheets.similarity(likenesses),
        store.INDEX: overview.render(assignments, rows(), skipped, likenesses, notes),
    }
    filled, name = None, ""
    if book:
        finals = {folder: mark.score for folder, mark in given.items()}
        filled = filling.fill(book.export, book.matches, finals, book.scale)
        name = store.GRADEBOOK + book.export.table.path.suffix
        files[name] = filled.data
        files |= {store.UNMATCHED: _unmatched(settings, book)} if book.matches.reasons else {}
    feedback = handback.write(results.path, pages, settings.roster.layout, names)
    scores = {
        f: Score(class_records.legible(students[f].name), mark.score) for f, mark in given.items()
    }
    results.keep_only(scores.keys() - reasons.keys())
    edited = results.finish(files, scores, has_policy=settings.scheme.policy is not None)
    return Published(given, scores, notes, filled, name, feedback, edited)


def _pages_and_works(
    results: Store, settings: Settings, given: Mapping[str, Mark]
) -> tuple[dict[str, bytes], list[comparing.Work]]:
    """Each student's hand-back, and each upload's program."""
    pages, works = {}, []
    for entry in settings.roster.entries:
        folders = list(map(store.folder_name, entry.students))
        stored = results.grade(folders[0]) if given[folders[0]].program is not None else None
        for folder, student in zip(folders, entry.students, strict=True):
            if stored or given[folder].score is not None:
                grades, name = stored.grades if stored else (), class_records.legible(student.name)
                pages[folder] = html.for_student(grades, settings.show, name, given[folder])
        if stored and stored.files:
            names = ", ".join(student.name for student in entry.students)
            ids = ", ".join(filter(None, (settings.directory.label(each)[1] for each in folders)))
            works.append(comparing.work(names, ids, stored.files))
    return pages, works


def _rows(
    results: Store, settings: Settings, given: Mapping[str, Mark], reasons: Mapping[str, str]
) -> Iterator[Row]:
    parts = {each.key: entry.parts for entry in settings.roster.entries for each in entry.students}
    for folder, student in settings.directory.students.items():
        if folder in reasons:
            brief, report = Brief(None, reasons[folder]), ""
        else:
            brief, report = results.brief(folder), f"{store.STUDENTS}/{folder}/{store.REPORT}"
        files = class_records.legible("; ".join(sorted(parts[student.key].values())))
        brief = brief._replace(reason=class_records.legible(f"{brief.reason} {student.note}"))
        page = handback.link(folder) if report or given[folder].score is not None else ""
        yield Row(student.shown(), files, report, page, brief, given[folder])


def _names_in_zip(settings: Settings) -> dict[str, list[str]]:
    book = settings.gradebook
    people = book.matches.people if book and book.export.layout == moodle.LAYOUT else None
    return {
        folder: handback.names_in_zip(
            settings.roster.layout, student, None if people is None else people.get(folder, ())
        )
        for folder, student in settings.directory.students.items()
    }


def _unmatched(settings: Settings, book: Gradebook) -> bytes:
    """Filled in, it is a roster."""
    namesake, directory = matching.namesakes(book.export), settings.directory
    lines = (
        [*directory.label(folder), "", *map(class_records.legible, (namesake(student), why))]
        for folder, student in directory.students.items()
        if (why := book.matches.reasons.get(folder))
    )
    return spreadsheets.table([*matching.ROSTER_COLUMNS, "same_name", "reason"], lines)


def _form_notes(settings: Settings, adjusted: adjustments.Adjustments) -> Iterator[str]:
    for name in adjusted.lacking:
        yield f'{adjustments.FILE} has no column for "{name}". Add one with that heading.'
    missing = [folder for folder in settings.directory.students if folder not in adjusted.given]
    if missing and settings.scheme.manual:
        yield f"{adjustments.FILE} has no row for {_some(settings, missing)}. Add one for each."


def _zip_notes(settings: Settings, left_out: Sequence[str]) -> Iterator[str]:
    is_moodle, book = settings.roster.layout == moodle.LAYOUT, settings.gradebook
    has_worksheet = book is not None and book.export.layout == moodle.LAYOUT
    if is_moodle and not has_worksheet and left_out:
        yield "These uploads are of groups. To reach their members, give --gradebook the worksheet."
    elif is_moodle and not has_worksheet:
        yield (
            "The ids in the download were taken as participants'. If the work is in groups, give "
            "--gradebook the worksheet before you upload any feedback."
        )
    elif left_out and handback.is_packed(settings.roster.layout):
        yield f"The zip of feedback cannot reach {_some(settings, left_out)}. Send theirs by hand."


def _some(settings: Settings, folders: Sequence[str]) -> str:
    labels = map(settings.directory.label, folders[:_MOST_NAMED])
    named = ", ".join(f"{name} ({id_})" if id_ else name for name, id_ in labels)
    rest = len(folders) - _MOST_NAMED
    return f"{named} and {count(rest, 'other')}" if rest > 0 else named
