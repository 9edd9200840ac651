"""Sample submissions, each of which declares the grade that it must get."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.assignment.document import AuthorFiles, YamlNode
from grader.assignment.edits import apply_edits
from grader.assignment.loader import read_program
from grader.model.assignment import Assignment
from grader.model.grade import Grade
from grader.model.source import Source
from grader.submission.choose import choose
from grader.submission.upload import Upload


class Sample(NamedTuple):
    name: str
    source: Source
    score: float
    fails: Sequence[str]
    mistakes: Sequence[str]

    def surprises(self, grade: Grade) -> list[str]:
        """Each way in which `grade` differs from what is declared."""
        failed = {result.name for result in grade.results if result.failed}
        named = {result.mistake for result in grade.results if result.mistake}
        found = [] if grade.score == self.score else [f"scores {grade.score:g}, not {self.score:g}"]
        found += [f'fails "{name}"' for name in sorted(failed - set(self.fails))]
        found += [f'passes "{name}"' for name in sorted(set(self.fails) - failed)]
        found += [f'is told of "{name}"' for name in sorted(named - set(self.mistakes))]
        return found + [f'is not told of "{name}"' for name in sorted(set(self.mistakes) - named)]


def load_samples(assignment: Assignment) -> list[Sample]:
    if "samples" not in assignment.verify_files:
        return []
    author_files = AuthorFiles()
    root = author_files.open(Path(assignment.verify_files["samples"]), "samples_file")
    samples = []
    for entry in root.at("samples").items():
        if not entry.sound:
            continue
        base = assignment.reference
        if entry.has("from") and entry.at("from").path.is_dir():
            base = _uploaded(entry.at("from"), assignment)
        elif entry.has("from"):
            base = read_program(entry.at("from"), assignment.wanted)
        if base is None:
            entry.complain("There is no reference to start from, so give from.")
            continue
        source = apply_edits(base, entry.at("edits"))
        fails = [name for node in entry.at("fails").items() for name in _cases(node, assignment)]
        score, mistakes = entry.value["score"], entry.get("mistakes", ())
        samples.append(Sample(entry.value["name"], source, score, fails, mistakes))
    author_files.raise_problems()
    return samples


def _uploaded(node: YamlNode, assignment: Assignment) -> Source:
    with Upload(node.path) as upload:
        source = choose(upload, assignment.wanted).source
    if isinstance(source, Source):
        return source
    node.complain(f"{node.value} does not hold one program. Grade it to see why.")
    return Source("", {"": ""})


def _cases(node: YamlNode, assignment: Assignment) -> list[str]:
    names = [case.name for case in assignment.cases if node.value in (case.name, *case.groups)]
    if not names:
        node.complain(f'No case or group is named "{node.value}".')
    return names
