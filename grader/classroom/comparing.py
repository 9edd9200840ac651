"""A class's programs, held against each other and against earlier terms."""

import contextlib
import json
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom import layouts
from grader.classroom.download import Gathered, open_download
from grader.classroom.store import Store
from grader.languages import parts
from grader.model.assignment import Wanted
from grader.model.errors import GraderError, UploadError
from grader.model.source import Files, Source
from grader.reports.class_records import legible
from grader.reports.likeness import Likeness, Side
from grader.storage import cache
from grader.submission.choose import choose
from grader.submission.upload import Upload

_SHOWN_PAIRS = 20
_MOST_CHARACTERS = 100_000


class Work(NamedTuple):
    name: str
    id: str
    files: Files


class Others(NamedTuple):
    """What the class is compared with, besides itself."""

    earlier: Sequence[Work]
    starters: Sequence[Files]


def work(name: str, id_: str, files: Files) -> Work:
    """Of a huge program only the start is compared, which bounds time and memory."""
    kept: dict[str, str] = {}
    room = _MOST_CHARACTERS
    for path, text in files.items():
        if room > 0:
            kept[path] = text[:room]
        room -= len(text)
    return Work(legible(name), legible(id_), kept)


def read_others(
    earlier: Sequence[Path], starters: Sequence[Path], wanted: Sequence[Wanted], out: Path
) -> Others:
    """None of this is ever run."""
    works = []
    for path in earlier:
        found = list(_term(path.resolve(), wanted, out))
        if not found:
            raise GraderError(
                f"No upload in {path} holds {wanted[0].file}, so none can be compared."
            )
        works += found
    return Others(works, [_starter(path, wanted) for path in starters])


def compare(results: Store, works: Sequence[Work], others: Others) -> list[Likeness]:
    """The most alike first. It is worked out again only when some program has changed."""
    everyone = [*works, *others.earlier]
    programs = [each.files for each in everyone]
    digests = [cache.digest(json.dumps(files)) for files in (*programs, *others.starters)]
    key = cache.digest(cache.engine_digest(), f"{len(works)} {len(programs)}", *digests)

    def rank() -> list[object]:
        from grader.similarity.ranking import Comparison

        comparison = Comparison(programs, others.starters)
        pairs = comparison.pairs(among=len(works))
        lines = [
            [comparison.lines(a, b), comparison.lines(b, a)] for a, b, *_ in pairs[:_SHOWN_PAIRS]
        ]
        return [pairs, lines]

    pairs, lines = results.remember("similarity", key, rank)
    found = []
    for place, (one, other, score, shared) in enumerate(pairs):
        marked = lines[place] if place < len(lines) else [{}, {}]
        a, b = everyone[one], everyone[other]
        sides = Side(a.name, a.id, a.files, marked[0]), Side(b.name, b.id, b.files, marked[1])
        found.append(Likeness(score, shared, other >= len(works), *sides))
    return found


def _term(path: Path, wanted: Sequence[Wanted], out: Path) -> Iterator[Work]:
    with contextlib.closing(open_download(path)) as download:
        for entry in layouts.recognise(download, [each.file for each in wanted], out).entries:
            with Gathered(download, entry.parts) as upload:
                sources = [choose(upload, each).source for each in wanted]
            files = {n: t for s in sources if isinstance(s, Source) for n, t in s.files.items()}
            if files:
                names = ", ".join(student.name for student in entry.students)
                yield work(f"{names} ({path.name})", entry.students[0].id, files)


def _starter(path: Path, wanted: Sequence[Wanted]) -> Files:
    with Upload(path) as upload:
        sources = [n for n in upload.files if any(parts.is_source(n, each) for each in wanted)]
        try:
            files = {name: upload.text(name) for name in sorted(sources or upload.files)}
        except UploadError as error:
            raise GraderError(f"Cannot use {path} as starter code. {error}") from None
    if not files:
        raise GraderError(" ".join([f"{path} holds no starter code.", *upload.faults[:1]]))
    return files
