"""Scores into the one column that is ours."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from grader.classroom import sheet
from grader.classroom.gradebook.export import Export, Person
from grader.classroom.gradebook.matching import Matches
from grader.model.errors import GraderError
from grader.model.text import number

_EXCUSED = ("ex", "excused", "exempt")


class Filled(NamedTuple):
    data: bytes
    written: int
    # Rows that had another grade: the name, the grade before, and the grade now.
    replaced: Sequence[tuple[str, str, str]]
    excused: Sequence[Person]
    # Rows that no upload belongs to.
    absent: Sequence[Person]


def factor(export: Export, most: float, may_scale: bool) -> float:
    """What a score is multiplied by. Raises `GraderError` unless that is beyond doubt."""
    column = f"{export.table.header.cell(export.column)} in {export.table.path}"
    if not export.most and not may_scale:
        return 1
    theirs = _value(export.most)
    if theirs is None:
        raise GraderError(f"{column} does not say how many points it is out of.")
    if theirs == round(most, 2):
        return 1
    if not (may_scale and most and theirs):
        fix = "Add --scale to convert the scores, or make" if most and theirs else "Make"
        raise GraderError(
            f"{column} is out of {number(theirs)}, and the assignment out of {number(most)}. "
            f"{fix} the two agree."
        )
    return theirs / most


def fill(
    export: Export, matches: Matches, scores: Mapping[str, float | None], scale: float
) -> Filled:
    """A row without a score keeps what it has, since a blank would erase a grade."""
    table, column = export.table, export.column
    has_commas = "," in export.most[-3:] or (
        table.separator == ";"
        and any(re.fullmatch(r"\d+,\d+", cell) for each in table.records for cell in each.cells)
    )
    texts, replaced, excused = {}, [], []
    for folder, people in matches.people.items():
        if (score := scores[folder]) is None:
            continue
        score = score if scale == 1 else round(score * scale, 2)
        text = number(score).replace(".", "," if has_commas else ".")
        for person in people:
            before = person.record.cell(column)
            if sheet.plain(before) in _EXCUSED:
                excused.append(person)
                continue
            texts[person.record.position] = text
            if _value(before) not in (None, score):
                replaced.append((person.name, before, text))
    matched = {person.record.line for people in matches.people.values() for person in people}
    absent = [person for person in export.people if person.record.line not in matched]
    return Filled(table.with_cells(column, texts), len(texts), replaced, excused, absent)


def _value(text: str) -> float | None:
    """Platforms write at most two decimals, or five, so a mark before three digits groups them."""
    bare = re.sub(r"(?<=\d)[.,](?=\d{3}(?!\d))", "", text).replace(",", ".")
    return float(bare) if re.fullmatch(r"[0-9]+(\.[0-9]*)?", bare) else None
