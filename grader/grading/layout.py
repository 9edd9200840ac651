"""Which functions an assignment asks for, and which parts of a program belong to each."""

import functools
import json
import re
from collections.abc import Collection, Mapping

from grader.languages.experiments import Definition, Experiments
from grader.languages.table import LANGUAGES
from grader.model.assignment import Assignment, Case, Mistake
from grader.model.checks import call_of
from grader.model.source import Source
from grader.storage import cache

Definitions = Mapping[str, Definition]


def entries(case: Case) -> set[str]:
    """The functions that it calls. "" stands for the whole program."""
    calls = (call_of(trial.check) for trial in case.trials)
    return {call.function.rpartition(".")[2] if call else "" for call in calls}


def reached(
    starts: Collection[str], definitions: Definitions, stops: Collection[str] = ()
) -> set[str]:
    found = [name for name in starts if name in definitions]
    for name in found:
        fresh = definitions[name].mentions & definitions.keys() - {*found, *stops}
        found += sorted(fresh)
    return {*starts, *found}


class Layout:
    def __init__(self, assignment: Assignment) -> None:
        self.assignment = assignment
        self.experiments: Experiments = LANGUAGES[assignment.language.name].new_experiments()

    @functools.cached_property
    def reference(self) -> Definitions:
        source = self.assignment.reference
        return self.experiments.definitions(source) if source else {}

    @functools.cached_property
    def asked(self) -> list[str]:
        """What cases or suites call. Only for these is it known what the student's must do."""
        texts = [text for files in self.assignment.suites.values() for text in files.values()]
        tested = set(re.findall(r"\w+", "\n".join(texts))) & self.reference.keys()
        called = {name for case in self.assignment.cases for name in entries(case)} - {""}
        return sorted(
            n for n in called | tested if n not in self.reference or self.reference[n].is_function
        )

    def functions_of(self, mistake: Mistake) -> set[str]:
        """Of those that are asked for, the ones that it changes, or whose own helpers it does."""
        if mistake.source is None:
            return set(mistake.functions)
        return set(self._homes[mistake.name])

    @functools.cached_property
    def _homes(self) -> dict[str, list[str]]:
        sources = {each.name: each.source for each in self.assignment.mistakes if each.source}

        def homes(source: Source) -> list[str]:
            wrong, right = self.experiments.definitions(source), self.reference
            changed = {n for n, d in wrong.items() if n not in right or d.text != right[n].text}
            return [name for name in self.asked if changed & reached([name], wrong, self.asked)]

        def compute() -> bytes:
            return json.dumps({name: homes(source) for name, source in sources.items()}).encode()

        texts = [text for name, source in sources.items() for text in (name, source.text)]
        known = [*self.asked, *(each.text for each in self.reference.values())]
        key = cache.digest("homes", cache.engine_digest(), *known, *texts)
        found: dict[str, list[str]] = json.loads(cache.remember(key, compute))
        return found

    def lines_of(self, functions: Collection[str], source: Source) -> dict[str, set[int]]:
        """By file: the lines of these and of their helpers."""
        definitions = self.experiments.definitions(source)
        lines: dict[str, set[int]] = {}
        for name in sorted(reached(functions, definitions, self.asked) & definitions.keys()):
            each = definitions[name]
            lines.setdefault(each.file, set()).update(range(each.first, each.last + 1))
        return lines

    def function_at(self, source: Source, file: str, line: int) -> str:
        definitions = self.experiments.definitions(source).items()
        inside = (
            n
            for n, d in definitions
            if d.is_function and d.file == file and d.first <= line <= d.last
        )
        return next(inside, "")
