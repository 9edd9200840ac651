"""The file of --diagnosis. It comes of every case and holds a repair, so it is for staff only."""

from collections.abc import Iterator, Sequence

from grader.model.diagnosis import Fault
from grader.model.grade import Grade
from grader.reports import view
from grader.reports.gradescope import as_file

FORMAT = 1


def render(grades: Sequence[Grade]) -> bytes:
    faults = [entry for grade in grades for f in _in_order(grade) for entry in _entries(f)]
    failing = [grade.diagnosis for grade in grades if _misbehaves(grade)]
    is_mended = failing and all(each.repaired for each in failing)
    files = {path: text for each in failing for path, text in (each.repaired or {}).items()}
    whole = {"format": FORMAT, "faults": faults, "repaired": files if is_mended else None}
    return as_file(whole)


def _in_order(grade: Grade) -> list[Fault]:
    """As the report has them."""
    issues = view.view(grade, view.Invocation()).issues
    told = [(f.file, list(f.cases)) for each in issues for f in each.case.result.faults]
    rank = [*told, *((f.file, list(f.cases)) for f in grade.diagnosis.faults)].index
    return sorted(grade.diagnosis.faults, key=lambda fault: rank((fault.file, list(fault.cases))))


def _misbehaves(grade: Grade) -> bool:
    return any(result.failed and result.kind != "rule" for result in grade.results)


def _entries(fault: Fault) -> Iterator[dict[str, object]]:
    """One for each line that a repair changed, or else for the first place that is known."""
    repairs = [each for each in fault.pointers if each.basis == "repair"]
    pointers = {each.place[:2]: each for each in repairs or fault.pointers[:1]}.values()
    places = [
        (p.place.file, p.place.function or fault.function, p.place.line, p.basis) for p in pointers
    ]
    for file, function, line, basis in places or [(fault.file, fault.function, 0, fault.basis)]:
        place = {"file": file, "function": function or None, "line": line or None}
        yield {**place, "basis": basis, "cases": list(fault.cases)}
