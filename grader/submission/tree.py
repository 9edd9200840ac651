"""The files around the one that is graded: the rest of the program, and the student's own data."""

import functools
import itertools
import posixpath
import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from grader.languages import parts
from grader.languages.table import LANGUAGES
from grader.model.assignment import Wanted
from grader.model.errors import UploadError
from grader.model.source import Source
from grader.submission.upload import Upload

MOST_SOURCES = 200
# Files that are for a person to read.
DOCUMENTS = (".pdf", ".doc", ".docx")
_MOST_SOURCE_CHARACTERS = 1 << 20
_MOST_DATA_FILES = 500
_MOST_DATA_BYTES = 16 << 20
# Every run gets a copy of the data, so a large file comes along only if the program names it.
_MOST_UNNAMED_BYTES = 256 << 10
_MOST_LISTED = 5
_COPY_NUMBER = re.compile(r"(?<=.)(-\d{1,2}| ?\(\d{1,2}\))(?=\.[^./]*$)")
_UNUSABLE_NAME = re.compile(r"[\x00-\x1f\\:\ud800-\udfff]|[^/]{121}|^.{400}")
_SOURCE_FOLDER = re.compile(r"(^|/)(src|source|sources|app)(/main/\w+)?$", re.IGNORECASE)


def without_copy_number(name: str) -> str:
    return _COPY_NUMBER.sub("", name)


def read(upload: Upload, wanted: Wanted, path: str, name: str) -> tuple[Source, list[str]]:
    """The program whose main file is `path`, graded under `name`, and notes on what is left out."""
    language = LANGUAGES[wanted.language]
    folder = posixpath.dirname(path)
    root = language.top_folder(folder, upload.text(path))
    if language.spans_folders:
        root = _SOURCE_FOLDER.sub("", root)
    main = posixpath.join(folder[len(root) :].lstrip("/"), name)
    files = {**_below(upload, root, path), main: path}

    @functools.cache
    def text(each: str) -> str:
        if text.cache_info().currsize > 2 * MOST_SOURCES:
            raise UploadError(f"The upload has more source files than the limit of {MOST_SOURCES}.")
        return upload.text(files[each])

    sources = sorted(each for each in files if each != main and parts.is_source(each, wanted))
    allowed = [each for each in sources if parts.is_allowed(each, wanted)]
    source = parts.program(main, wanted, [main, *allowed], text)
    if len(source.files) > MOST_SOURCES:
        raise UploadError(f"Your program has more source files than the limit of {MOST_SOURCES}.")
    room = _MOST_SOURCE_CHARACTERS - sum(map(len, source.files.values()))
    if room < 0:
        most = _MOST_SOURCE_CHARACTERS >> 20
        raise UploadError(f"Your source files are larger in all than the limit of {most} MB.")
    unused = {each: files[each] for each in allowed if each not in source.files}
    others = {
        each: files[each]
        for each in files.keys() - {main, *sources}
        if not each.lower().endswith(tuple(language.compiled_suffixes))
        if not upload.is_private(files[each])
    }
    data, notes = _data(upload, others, source)
    if refused := [each for each in sources if each not in allowed and _names(source, each)]:
        notes.append(f"This assignment does not take {_some(refused)}, so we left it out.")
    return source._replace(data=data, spare=dict(_spare(upload, unused, room))), notes


def _below(upload: Upload, root: str, main: str) -> dict[str, str]:
    """Each file's name in the upload, by its path. A lone copy also stands in for its original."""
    prefix = f"{root}/" if root else ""
    paths = {
        name.removeprefix(prefix): name
        for name in upload.files
        if name.startswith(prefix) and name != main
        if not _UNUSABLE_NAME.search(name.removeprefix(prefix))
    }
    copies = Counter(map(without_copy_number, paths))
    texts = upload.text(main)
    found = {}
    for path, name in paths.items():
        original = without_copy_number(path)
        stands_in = copies[original] == 1 and posixpath.basename(path) not in texts
        found[original if stands_in else path] = name
    return paths | found


def _spare(upload: Upload, unused: Mapping[str, str], room: int) -> Iterator[tuple[str, str]]:
    """These can only earn points, so one that is too large is no reason to refuse the rest."""
    for path, name in itertools.islice(unused.items(), MOST_SOURCES):
        try:
            text = upload.text(name)
        except UploadError:
            continue
        if len(text) <= room:
            room -= len(text)
            yield path, text


def _data(
    upload: Upload, files: Mapping[str, str], source: Source
) -> tuple[dict[str, str], list[str]]:
    named = {path for path in files if _names(source, path)}
    data: dict[str, str] = {}
    room, left_out = _MOST_DATA_BYTES, []
    for path in sorted(files, key=lambda each: (each not in named, each)):
        most = room if path in named else min(room, _MOST_UNNAMED_BYTES)
        if len(data) < _MOST_DATA_FILES:
            content = upload.files[files[path]](most + 1)
            if len(content) <= most:
                data[path] = content.decode("utf-8", "surrogateescape")
                room -= len(content)
                continue
        if path in named or not path.lower().endswith(DOCUMENTS):
            left_out.append(path)
    note = (
        f"We did not put {_some(left_out)} beside your program. The limit on data files is "
        f"{_MOST_DATA_FILES} files and {_MOST_DATA_BYTES >> 20} MB in all, and "
        f"{_MOST_UNNAMED_BYTES >> 10} KB for one that your program does not name."
    )
    return data, [note] if left_out else []


def _names(source: Source, path: str) -> bool:
    stem = posixpath.splitext(posixpath.basename(path))[0]
    return any(stem in text for text in source.files.values())


def _some(paths: Sequence[str]) -> str:
    more = len(paths) - _MOST_LISTED
    return ", ".join(paths[:_MOST_LISTED]) + (f" and {more:,} more" if more > 0 else "")
