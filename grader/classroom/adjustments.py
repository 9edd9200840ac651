"""adjustments.csv, which is the instructor's: manual points, extensions, overrides and comments."""

import contextlib
import os
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.classroom import sheet
from grader.classroom.directory import Directory
from grader.classroom.sheet import Record, Sheet
from grader.model.assignment import ManualCase
from grader.model.errors import GraderError, Problem
from grader.model.text import suggestion
from grader.policy.mark import Adjustment
from grader.reports import spreadsheets
from grader.storage.atomic import write_atomically

FILE = "adjustments.csv"
_STUDENT, _ID, _EXTENSION, _OVERRIDE, _COMMENT = _OWN = tuple(
    "student id extension_days override comment".split()
)
_MOST_DAYS = 366


class Adjustments(NamedTuple):
    # Of those who have a row, by the names of their folders.
    given: Mapping[str, Adjustment]
    # The columns that the file ought to have, and has not.
    lacking: Sequence[str] = ()


class Form:
    """The file for one class."""

    def __init__(
        self, out: Path, directory: Directory, manual: Sequence[ManualCase], most: float
    ) -> None:
        self.path, self._directory = out / FILE, directory
        own = set(map(sheet.heading, _OWN))
        self._manual = {
            f"{case.name} (case)" if sheet.heading(case.name) in own else case.name: case
            for case in manual
        }
        if len(set(map(sheet.heading, self._manual))) < len(manual):
            raise GraderError("Two manual cases differ only in capitals or spacing. Rename one.")
        self._most = {
            _EXTENSION: _MOST_DAYS,
            **{column: case.points for column, case in self._manual.items()},
            _OVERRIDE: most,
        }
        self._columns = [_STUDENT, _ID, *self._most, _COMMENT]

    def read(self) -> Adjustments:
        """Raises `GraderError` with every fault in it."""
        if not os.path.lexists(self.path):
            return Adjustments({})
        table = self._sheet()
        at = {name: table.column(name) for name in self._columns}
        problems = list(self._unknown_columns(table, set(at.values())))
        given: dict[str, Adjustment] = {}
        lines: dict[str, int] = {}
        for record in table.records:
            cells = {name: record.cell(column) for name, column in at.items()}
            faults: list[str] = []
            adjustment = self._adjustment(cells, faults)
            is_blank = not any(cells[name] for name in self._columns[2:])
            try:
                folder = self._whose(cells)
                if is_blank:
                    given.setdefault(folder, adjustment)
                elif lines.setdefault(folder, record.line) == record.line:
                    given[folder] = adjustment
                else:
                    faults.append(f"This student already has line {lines[folder]}. Keep one.")
            except ValueError as error:
                # Whoever has left the class leaves such a row behind, and nothing is lost with it.
                if not is_blank:
                    faults.append(str(error))
            problems += [table.problem(record, fault) for fault in faults]
        if problems:
            sheet.refuse(problems)
        return Adjustments(given, [name for name in self._manual if at[name] is None])

    def offer(self) -> None:
        """Write the blank form, unless somebody has touched the one that is there."""
        blank = self._blank(
            self._columns, list(map(self._directory.label, self._directory.students))
        )
        if not os.path.lexists(self.path) or self._is_stale(blank):
            write_atomically(self.path, blank)

    def _is_stale(self, blank: bytes) -> bool:
        """Whether it is, byte for byte, the blank form of another class list."""
        with contextlib.suppress(GraderError):
            table = self._sheet()
            names = [[record.cell(0), record.cell(1)] for record in table.records]
            columns = table.header.cells
            is_ours = [*columns[:3], *columns[-2:]] == list(_OWN) and not self.path.is_symlink()
            return is_ours and blank != self._blank(columns, names) == self.path.read_bytes()
        return False

    def _blank(self, columns: Sequence[str], names: Sequence[Sequence[str]]) -> bytes:
        return spreadsheets.table(columns, ([*each, *[""] * len(columns[2:])] for each in names))

    def _sheet(self) -> Sheet:
        def is_header(records: Sequence[Record]) -> bool:
            return not {_STUDENT, _ID}.isdisjoint(map(sheet.heading, records[0].cells))

        return sheet.read(self.path, is_header, f"It should be: {','.join(self._columns)}")

    def _unknown_columns(self, table: Sheet, known: set[int | None]) -> Iterator[Problem]:
        for column in set(range(len(table.header.cells))) - known:
            name = table.header.cell(column)
            used = [record for record in table.records if record.cell(column)]
            if used and not name:
                yield table.problem(used[0], f"Cell {column + 1} is in a column with no heading.")
            elif used and not name.startswith("#"):
                columns = f"The columns are: {', '.join(self._columns)}. Start your own with #."
                fix = suggestion(name, self._columns, columns)
                yield table.problem(table.header, f"Unknown column {name}. {fix}")

    def _whose(self, cells: Mapping[str, str]) -> str:
        who = cells[_STUDENT], cells[_ID]
        if folder := self._directory.find(*who):
            return folder
        raise ValueError(self._directory.why_nobody(*who))

    def _adjustment(self, cells: Mapping[str, str], faults: list[str]) -> Adjustment:
        numbers: dict[str, float] = {}
        for name, most in self._most.items():
            try:
                if cells[name]:
                    numbers[name] = sheet.number(cells[name], most)
            except ValueError as error:
                faults.append(f"{name} {error}")
        points = {
            case.name: numbers[name] for name, case in self._manual.items() if name in numbers
        }
        extension, override = numbers.get(_EXTENSION, 0), numbers.get(_OVERRIDE)
        return Adjustment(extension, points, override, cells[_COMMENT])
