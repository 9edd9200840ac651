"""The output folder. One run at a time writes to it, and may be killed between any two writes."""

import contextlib
import itertools
import json
import os
import re
import unicodedata
from collections.abc import Callable, Collection, Iterator, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from grader.classroom import stored_grade
from grader.model.errors import GraderError
from grader.reports.class_records import Attachment, Brief, Failure, Student
from grader.reports.layout import Line
from grader.storage import cache, lock
from grader.storage.atomic import write_atomically

FORMAT = 1
STUDENTS, HANDBACK = "students", "handback"
RESULTS, REPORT, GRADE = "results.json", "report.html", "grade.json"
GRADES, CANVAS, SKIPPED, INDEX = "grades.csv", "canvas.csv", "skipped.csv", "index.html"
SIMILARITY, UNMATCHED = "similarity.csv", "unmatched.csv"
# With the suffix of the export that it is a copy of.
GRADEBOOK = "gradebook-filled"
_NAMES = (GRADES, CANVAS, SKIPPED, INDEX, SIMILARITY, UNMATCHED, STUDENTS, HANDBACK)
_STATE = ".class"
_SUMMARY = "class.json"
_DRAFT = re.compile(r"\.[0-9a-f]{12}\.part")
_PORTABLE = re.compile(r"(?!(con|prn|aux|nul|com\d|lpt\d)$)[a-z0-9][a-z0-9_-]{0,59}")


class Score(NamedTuple):
    student: str
    score: float | None


def holds_results(folder: Path) -> bool:
    return os.path.isfile(folder / _STATE / "lock")


def is_output(path: Path, out: Path) -> bool:
    return path.parent == out and (path.name in _NAMES or path.stem == GRADEBOOK)


def write_if_changed(path: Path, data: bytes) -> None:
    if not path.is_file() or path.read_bytes() != data:
        write_atomically(path, data)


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
        for name in _NAMES:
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
        self.path = path
        self._records = path / _STATE / STUDENTS
        # Of the last run that finished, by folder name.
        self.earlier: dict[str, Score] = {}
        self.had_policy = False
        self._written: Mapping[str, str] = {}
        self._read_summary(path / _STATE / _SUMMARY)
        for below in ("", *(f"{name}/**/" for name in (_STATE, STUDENTS, HANDBACK))):
            for draft in path.glob(f"{below}.*.part"):
                if _DRAFT.fullmatch(draft.name):
                    draft.unlink()

    def fingerprint(self, folder: str) -> str:
        """Of all that the stored grade depends on, or "" if any of it is missing or damaged."""
        try:
            record = json.loads(self._record(folder).read_bytes())
            digests = [self._digest(folder, name) for name in record["files"]]
            whole = record["format"] == FORMAT and record["check"] == _check(record, digests)
            return str(record["fingerprint"]) if whole else ""
        except (OSError, ValueError, LookupError, TypeError):
            return ""

    def brief(self, folder: str) -> Brief:
        """Only for a fingerprint that matched, which proves that this grader wrote the record."""
        brief = Brief(*json.loads(self._record(folder).read_bytes())["brief"])
        failures = [
            each._replace(
                evidence=[Line(*line) for line in each.evidence],
                listing=[Line(*line) for line in each.listing],
            )
            for each in (Failure(*fields) for fields in brief.failures)
        ]
        attachments = [Attachment(*fields) for fields in brief.attachments]
        return brief._replace(failures=failures, attachments=attachments)

    def grade(self, folder: str) -> stored_grade.StoredGrade:
        return stored_grade.loads((self.path / STUDENTS / folder / GRADE).read_bytes())

    def save(self, folder: str, fingerprint: str, brief: Brief, files: Mapping[str, bytes]) -> None:
        record = {"format": FORMAT, "fingerprint": fingerprint, "brief": brief, "files": [*files]}
        check = _check(record, [cache.digest(data) for data in files.values()])
        self._remove(folder, but=files)
        # The record goes first, so that no file of ours is ever left without one.
        write_atomically(self._record(folder), json.dumps({**record, "check": check}).encode())
        for name, data in files.items():
            write_atomically(self.path / STUDENTS / folder / name, data)

    def remember(self, name: str, key: str, compute: Callable[[], object]) -> Any:
        """What `compute` gave when the key was last the same, as JSON gives it back."""
        file = self.path / _STATE / f"{name}.json"
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            stored = json.loads(file.read_bytes())
            if stored["check"] == cache.digest(key, json.dumps(stored["value"])):
                return stored["value"]
        value = compute()
        stored = {"format": FORMAT, "check": cache.digest(key, json.dumps(value)), "value": value}
        write_atomically(file, json.dumps(stored).encode())
        return value

    def keep_only(self, folders: Collection[str]) -> None:
        """Remove our own files for all other students. Anything that was put beside them stays."""
        for record in list(self._records.glob("*.json")):
            if record.stem not in folders:
                self._remove(record.stem)
                record.unlink()

    def finish(
        self, files: Mapping[str, bytes], scores: Mapping[str, Score], has_policy: bool
    ) -> list[Path]:
        """Write the class's files. Returns where those that someone had edited were moved to."""
        digests = {name: cache.digest(data) for name, data in files.items()}
        moved = []
        for name, data in files.items():
            path = self.path / name
            ours = (digests[name], self._written.get(name))
            if path.exists() and cache.path_digest(str(path)) not in ours:
                spares = (path.with_stem(f"{path.stem}.edited-{n}") for n in itertools.count(1))
                moved.append(path.rename(next(each for each in spares if not each.exists())))
            write_atomically(path, data)
        for name in self._written.keys() - files.keys():
            # A filled gradebook that this run did not renew may hold scores that are no more.
            path = self.path / name
            if is_output(path, self.path) and cache.path_digest(str(path)) == self._written[name]:
                path.unlink()
        students = {
            folder: {"student": each.student, "score": each.score}
            for folder, each in scores.items()
        }
        summary = {"format": FORMAT, "files": digests, "students": students, "policy": has_policy}
        write_atomically(self.path / _STATE / _SUMMARY, json.dumps(summary, indent=1).encode())
        return moved

    def _remove(self, folder: str, but: Collection[str] = ()) -> None:
        names, home = {RESULTS, REPORT, GRADE}, self.path / STUDENTS / folder
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError):
            listed = json.loads(self._record(folder).read_bytes())["files"]
            names |= {n for n in listed if (home / n).resolve().is_relative_to(home.resolve())}
        for name in sorted(names - {*but}):
            (home / name).unlink(missing_ok=True)
            for emptied in ((home / name).parent, home):
                with contextlib.suppress(OSError):
                    emptied.rmdir()

    def _read_summary(self, file: Path) -> None:
        """A damaged one costs only the list of scores that moved."""
        with contextlib.suppress(OSError, ValueError, LookupError, TypeError, AttributeError):
            summary = json.loads(file.read_bytes())
            if summary["format"] != FORMAT:
                raise GraderError(
                    f"The results in {self.path} have format {summary['format']}, and this grader "
                    f"reads {FORMAT}. Update the grader, or choose another folder for --out."
                )
            self.earlier = {
                folder: Score(str(e["student"]), None if e["score"] is None else float(e["score"]))
                for folder, e in summary["students"].items()
            }
            self._written = dict(summary["files"])
            self.had_policy = bool(summary.get("policy"))

    def _record(self, folder: str) -> Path:
        return self._records / f"{folder}.json"

    def _digest(self, folder: str, name: str) -> str:
        return cache.digest((self.path / STUDENTS / folder / name).read_bytes())


def _check(record: Mapping[str, Any], digests: Collection[str]) -> str:
    return cache.digest(record["fingerprint"], json.dumps(record["brief"]), *digests)
