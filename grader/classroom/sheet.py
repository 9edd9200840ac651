"""A table that a person or a platform saved as text, with any of the usual separators."""

import codecs
import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple, NoReturn

from grader.model.errors import GraderError, Problem
from grader.model.text import decode, shorten
from grader.reports.class_records import legible

_SEPARATORS = ",;\t"
# A title, or Excel's `sep=;`, may stand above the header.
_MOST_ROWS_ABOVE = 10
_MOST_PROBLEMS = 30
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_NUMBER = re.compile(r"[+-]?([0-9]+[.,]?[0-9]*|[.,][0-9]+)([eE][+-]?[0-9]{1,2})?")
_LINE_END = r"\r\r\n|\r\n?|\n"


class Record(NamedTuple):
    # Among all the file's rows, empty ones too.
    position: int
    line: int
    cells: Sequence[str]

    def cell(self, column: int | None) -> str:
        return "" if column is None or column >= len(self.cells) else self.cells[column].strip()


class Sheet(NamedTuple):
    path: Path
    data: bytes
    separator: str
    header: Record
    # Below the header, and not empty.
    records: Sequence[Record]

    def column(self, name: str) -> int | None:
        found = [n for n, cell in enumerate(self.header.cells) if heading(cell) == heading(name)]
        if len(found) > 1:
            refuse([self.problem(self.header, f"Two columns are headed {name}. Keep one.")])
        return found[0] if found else None

    def problem(self, record: Record, message: str) -> Problem:
        return Problem(str(self.path), record.line, legible(message))

    def with_cells(self, column: int, texts: Mapping[int, str]) -> bytes:
        """The file with these cells, by position, and every other byte as it was."""
        marks = {codecs.BOM_UTF16_LE: "utf-16-le", codecs.BOM_UTF16_BE: "utf-16-be"}
        encoding = marks.get(self.data[:2], "utf-8")
        separator = self.separator
        cell = re.compile(rf'(\ufeff*"(?:[^"]|"")*"|[^{separator}\r\n]*)({separator}|{_LINE_END}|)')
        pieces, position, index = [], 0, 0
        for found in cell.finditer(self.data.decode(encoding, "surrogateescape")):
            text, end = found.groups()
            if position in texts and index == column:
                is_quoted = text.startswith('"') or separator in texts[position]
                text = f'"{texts[position]}"' if is_quoted else texts[position]
            elif position in texts and index < column and end != separator:
                text += separator * (column - index) + texts[position]
            pieces += [text, end]
            position, index = (position, index + 1) if end == separator else (position + 1, 0)
        data = "".join(pieces).encode(encoding, "surrogateescape")
        self._require_only(column, texts, data)
        return data

    def _require_only(self, column: int, texts: Mapping[int, str], data: bytes) -> None:
        def cells(content: bytes) -> dict[tuple[int, int], str]:
            records = _records(decode(content), self.separator, strict=False)
            return {(r.position, n): c for r in records for n, c in enumerate(r.cells) if c}

        if cells(data) != cells(self.data) | {(row, column): text for row, text in texts.items()}:
            raise GraderError(f"Cannot fill in {self.path} safely. Save it as CSV UTF-8.")


def read(path: Path, is_header: Callable[[Sequence[Record]], bool], expected: str) -> Sheet:
    """`is_header` is given a row and those below it. `expected` says what it looks for."""
    data = path.read_bytes()
    if data.startswith(_WORKBOOKS):
        raise GraderError(f"{path} is a workbook. Save it as CSV UTF-8.")
    text = decode(data)
    for separator in _SEPARATORS:
        try:
            records = _records(text, separator, strict=False)
            for above in range(min(len(records), _MOST_ROWS_ABOVE)):
                if is_header(records[above:]):
                    header, *below = _records(text, separator, strict=True)[above:]
                    return _whole(Sheet(path, data, separator, header, below))
        except _QuoteError as error:
            refuse([Problem(str(path), error.args[0], "A double quote here is not closed.")])
    raise GraderError(f"{path}:1: We found no header. {expected}")


def refuse(problems: Iterable[Problem]) -> NoReturn:
    ordered = sorted(set(problems))
    lines = [str(problem) for problem in ordered[:_MOST_PROBLEMS]]
    lines += [f"and {len(ordered) - len(lines):,} more."] if len(ordered) > len(lines) else []
    raise GraderError(
        "\n".join([f"{ordered[0].file} has errors, so no score was written.", *lines])
    )


def heading(text: str) -> str:
    return plain(text.replace("_", " "))


def plain(text: str) -> str:
    """A name, without what typing it or guarding it against being run may change."""
    return " ".join(unicodedata.normalize("NFC", text).casefold().split()).lstrip("'")


def plain_id(text: str) -> str:
    """A spreadsheet drops zeros before a number and may add some after. Brightspace adds #."""
    bare = plain(text).lstrip("#")
    return found[1] if (found := re.fullmatch(r"0*([0-9]+)([.,]0{1,2})?", bare)) else bare


def number(text: str, most: float) -> float:
    """With a decimal point or comma. Raises `ValueError` with the rest of a sentence."""
    if not _NUMBER.fullmatch(text):
        raise ValueError(f'must be a number, not "{shorten(text, 40)}".')
    whole = re.sub("[.,]", "", text)
    if re.fullmatch(r"[1-9]\d{0,2}[.,]\d{3}", text) and int(whole) <= most:
        raise ValueError(f"is {text}, which can be read in two ways. Write {whole}, or {text}0.")
    value = float(text.replace(",", "."))
    if not 0 <= value <= most:
        raise ValueError(f"must be from 0 to {most:g}, and is {shorten(text, 40)}.")
    return abs(value)


class _QuoteError(Exception):
    """Its argument is the line."""


def _records(text: str, separator: str, strict: bool) -> list[Record]:
    reader = csv.reader(
        io.StringIO(text), delimiter=separator, skipinitialspace=True, strict=strict
    )
    records, line = [], 1
    try:
        for position, cells in enumerate(reader):
            if "".join(cells).strip():
                records.append(Record(position, line, cells))
            line = reader.line_num + 1
    except csv.Error:
        raise _QuoteError(line) from None
    return records


def _whole(sheet: Sheet) -> Sheet:
    """A cell too many means that the cells after some separator stand in the wrong columns."""
    fix = f'Put a cell that holds "{sheet.separator}" in double quotes.'
    width = len(sheet.header.cells)
    if long := [record for record in sheet.records if len(record.cells) > width]:
        message = f"This row has more cells than the header's {width}. {fix}"
        refuse(sheet.problem(record, message) for record in long)
    return sheet
