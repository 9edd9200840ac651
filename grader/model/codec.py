"""Records to JSON and back, for caches, kits and stored results."""

import json
from typing import Any

from grader.model import assignment, checks, diagnosis, errors, finding, grade, source

# No file can have this name, so it cannot collide with a key of an author's.
_TAG, _REASON = "/record", "/reason"
_RECORDS = {
    name: record
    for module in (assignment, checks, diagnosis, errors, finding, grade, source)
    for name, record in vars(module).items()
    if hasattr(record, "_fields")
}


def dumps(value: object) -> bytes:
    text = json.dumps(_plain(value), ensure_ascii=False, separators=(",", ":"))
    return text.encode("utf-8", "surrogatepass")


def loads(data: bytes) -> Any:
    """The inverse of `dumps`, except that plain tuples come back as lists."""
    return json.loads(data, object_hook=_record)


def _plain(value: Any) -> object:
    if hasattr(value, "_fields"):
        return {_TAG: type(value).__name__} | {k: _plain(v) for k, v in value._asdict().items()}
    if isinstance(value, finding.Reason):
        return {_REASON: value.name}
    if isinstance(value, dict):
        return {key: _plain(item) for key, item in value.items()}
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return value


def _record(fields: dict[str, Any]) -> object:
    if _REASON in fields:
        return finding.Reason[fields[_REASON]]
    return _RECORDS[fields.pop(_TAG)](**fields) if _TAG in fields else fields
