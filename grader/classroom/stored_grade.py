"""grade.json: a student's grades as data, with the source that was graded."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from grader.model import codec
from grader.model.finding import Finding
from grader.model.grade import Grade
from grader.model.source import Files, Source
from grader.reports import view
from grader.submission.choose import Submission

FORMAT = 1


class StoredGrade(NamedTuple):
    """Each has an item for each assignment. What is added later needs only a new field."""

    grades: Sequence[Grade]
    # Without the student's data files. None where no program was found.
    sources: Sequence[Source | None]

    @property
    def files(self) -> Files:
        return {name: text for each in self.sources if each for name, text in each.files.items()}


def of(grades: Sequence[Grade], submissions: Sequence[Submission]) -> StoredGrade:
    sources = [s._replace(data={}) if isinstance(s, Source) else None for s, _ in submissions]
    return StoredGrade(grades, sources)


def dumps(stored: StoredGrade) -> bytes:
    return codec.dumps({"format": FORMAT, **_storable(stored._asdict())})


def loads(data: bytes) -> StoredGrade:
    """Only for a file that this grader wrote. Another's fingerprint differs, and it is regraded."""
    fields = codec.loads(data)
    return StoredGrade(*(fields[name] for name in StoredGrade._fields))


def _storable(value: Any) -> Any:
    """The codec knows only the model's records. Any other among a finding's facts is a list."""
    if isinstance(value, Finding):
        value = view.abridged(value)
    if isinstance(value, dict):
        return {key: _storable(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        items = list(map(_storable, value))
        return type(value)(*items) if type(value).__module__.startswith("grader.model.") else items
    return value
