"""The output folder. One run at a time writes to it, and may be killed between any two writes."""

import contextlib
import itertools
import json
import os
import re
import unicodedata
from collections.abc import Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from grader.model.errors import GraderError
from grader.reports.layout import Line
from grader.reports.marks import Failure, Mark, Student
from grader.storage import cache, lock
from grader.storage.atomic import write_atomically

FORMAT = 1
STUDENTS = "students"
RESULTS, REPORT = "results.json", "report.html"
GRADES, CANVAS, SKIPPED, INDEX = "grades.csv", "canvas.csv", "skipped.csv", "index.html"
_STATE = ".class"
_SUMMARY = "class.json"
_DRAFT = re.compile(r"\.[0-9a-f]{12}\.part")
_PORTABLE = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,59}")


class Score(NamedTuple):
    student: str
    score: float | None


def holds_results(folder: Path) -> bool:
    return os.path.isfile(folder / _STATE / "lock")


def folder_name(student: Student) -> str:
    """The same in every run, and distinct whatever a file system does to case and accents."""
    if _PORTABLE.fullmatch(student.key):
        return student.key
    letters = unicodedata.normalize("NFKD", student.name).encode("ascii", "ignore").decode()
    words = re.sub(r"\W+", "-", letters.lower())[:40].strip("-")
    return f"{words or 'student'}+{cache.digest(student.key)[:10]}"


@contextlib.contextmanager
def open_store(path: Path) -> Iterator["Store"]:
    if os.path.lexists(path) and not path.is_dir():
        raise GraderError(f"{path} is a file. --out needs a folder.")
    if not holds_results(path):
        for name in (GRADES, CANVAS, SKIPPED, INDEX, STUDENTS):
            if os.path.lexists(path / name):
                raise GraderError(
                    f"{path} already holds {name}, which this command would replace. "
                    "Move it, or choose another folder for --out."
                )
    (path / _STATE).mkdir(parents=True, exist_ok=True)
    with open(path / _STATE / "lock", "ab") as file:
        if not lock.take(file.fileno()):
            raise GraderError(f"Another run is writing to {path}. Wait for it to end.")
        yield Store(path)


class Store:
    def __init__(self, path: Path) -> None:
        self._path = path
        self._records = path / _STATE / STUDENTS
        # Of the last run that finished, by folder name.
        self.earlier: dict[str, Score] = {}
        self._written: Mapping[str, str] = {}
        self._read_summary(path / _STATE / _SUMMARY)
        for folder in (path, path / _STATE, self._records, *(path / STUDENTS).glob("*")):
            for draft in folder.glob(".*.part"):
                if _DRAFT.fullmatch(draft.name):
                    draft.unlink()

    def fingerprint(self, folder: str) -> str:
        """Of all that the stored grade depends on, or "" if any of it is missing or damaged."""
        try:
            record = json.loads(self._record(folder).read_bytes())
            digests = [self._digest(folder, name) for name in (RESULTS, REPORT)]
            whole = record["format"] == FORMAT and record["check"] == _check(record, digests)
            return str(record["fingerprint"]) if whole else ""
        except (OSError, ValueError, LookupError, TypeError):
            return ""

    def mark(self, folder: str) -> Mark:
        """Only for a fingerprint that matched, which proves that this grader wrote the record."""
        mark = Mark(*json.loads(self._record(folder).read_bytes())["mark"])
        failures = [Failure(*fields) for fields in mark.failures]
        return mark._replace(
            failures=[f._replace(evidence=[Line(*line) for line in f.evidence]) for f in failures]
        )

    def save(self, folder: str, fingerprint: str, mark: Mark, files: Mapping[str, bytes]) -> None:
        record = {"format": FORMAT, "fingerprint": fingerprint, "mark": mark}
        check = _check(record, [cache.digest(files[name]) for name in (RESULTS, REPORT)])
        # The record goes first, so that no file of ours is ever left without one.
        write_atomically(self._record(folder), json.dumps({**record, "check": check}).encode())
        for name, data in files.items():
            write_atomically(self._path / STUDENTS / folder / name, data)

    def keep_only(self, folders: Collection[str]) -> None:
        """Remove our own files for all other students. Anything that was put beside them stays."""
        for record in list(self._records.glob("*.json")):
            if record.stem not in folders:
                for name in (RESULTS, REPORT):
                    (self._path / STUDENTS / record.stem / name).unlink(missing_ok=True)
                with contextlib.suppress(OSError):
                    (self._path / STUDENTS / record.stem).rmdir()
                record.unlink()

    def finish(self, files: Mapping[str, bytes], scores: Mapping[str, Score]) -> list[Path]:
        """Write the class's files. Returns where those that someone had edited were moved to."""
        digests = {name: cache.digest(data) for name, data in files.items()}
        moved = []
        for name, data in files.items():
            path = self._path / name
            ours = (digests[name], self._written.get(name))
            if path.exists() and cache.path_digest(str(path)) not in ours:
                spares = (path.with_stem(f"{path.stem}.edited-{n}") for n in itertools.count(1))
                moved.append(path.rename(next(each for each in spares if not each.exists())))
            write_atomically(path, data)
        students = {
            folder: {"student": each.student, "score": each.score}
            for folder, each in scores.items()
        }
        summary = {"format": FORMAT, "files": digests, "students": students}
        write_atomically(self._path / _STATE / _SUMMARY, json.dumps(summary, indent=1).encode())
        return moved

    def _read_summary(self, file: Path) -> None:
        """A damaged one costs only the list of scores that moved."""
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            summary = json.loads(file.read_bytes())
            if summary["format"] != FORMAT:
                raise GraderError(
                    f"The results in {self._path} have format {summary['format']}, and this grader "
                    f"reads {FORMAT}. Update the grader, or choose another folder for --out."
                )
            self.earlier = {
                folder: Score(str(e["student"]), None if e["score"] is None else float(e["score"]))
                for folder, e in summary["students"].items()
            }
            self._written = dict(summary["files"])

    def _record(self, folder: str) -> Path:
        return self._records / f"{folder}.json"

    def _digest(self, folder: str, name: str) -> str:
        return cache.digest((self._path / STUDENTS / folder / name).read_bytes())


def _check(record: Mapping[str, Any], digests: Collection[str]) -> str:
    return cache.digest(record["fingerprint"], json.dumps(record["mark"]), *digests)
