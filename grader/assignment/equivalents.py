"""Mutants that an author has declared to be as right as the reference."""

from pathlib import Path

from grader.assignment.document import AuthorFiles
from grader.model.assignment import Assignment


def load_equivalents(assignment: Assignment) -> dict[str, str]:
    """The reason for each, by the mutant's name."""
    if "equivalents" not in assignment.verify_files:
        return {}
    author_files = AuthorFiles()
    root = author_files.open(Path(assignment.verify_files["equivalents"]), "equivalents_file")
    reasons: dict[str, str] = {}
    for entry in root.at("equivalents").items():
        if not entry.sound:
            continue
        if not entry.value["reason"].strip():
            entry.at("reason").complain("Say why this mutant is as right as the reference.")
        for name in entry.at("mutant").items():
            if name.value in reasons:
                name.complain("This mutant is already listed. Keep one of the two.")
            reasons[name.value] = entry.value["reason"]
    author_files.raise_problems()
    return reasons
