"""Grade every mutant of the reference, and find those that the cases let through."""

from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from grader.authoring.batch import Batch
from grader.grading.examine import examine
from grader.languages.mutants import Mutant, mutants_of
from grader.model.assignment import Assignment, Case
from grader.model.checks import Check, Rule
from grader.model.source import Source


class Fate(NamedTuple):
    mutant: Mutant
    outcome: Literal["caught", "survived", "unbuilt"]
    caught_by: str = ""


class Mutation(NamedTuple):
    """Each mutant that builds is in exactly one of `caught`, `equivalent` and `survivors`."""

    unbuilt: int
    caught: int
    equivalent: int
    survivors: Sequence[Mutant]
    # Sentences about recorded equivalents that are not true.
    stale: Sequence[str]

    @property
    def built(self) -> int:
        return self.caught + self.equivalent + len(self.survivors)

    @property
    def sound(self) -> bool:
        return self.built > 0 and not self.survivors and not self.stale


def mutate(
    assignment: Assignment, reference: Source, equivalents: Mapping[str, str], batch: Batch
) -> Mutation:
    mutants = mutants_of(reference, assignment.language)
    # The sanitizers need a second, slower build, which only the last few mutants have to pay for.
    rounds = [
        _cases(assignment, lambda check: not isinstance(check, Rule) and not _sanitized(check)),
        _cases(assignment, _sanitized),
    ]
    fates = batch.map("Mutants", lambda mutant: _fate(assignment, mutant, rounds), mutants)
    alive = [fate.mutant for fate in fates if fate.outcome == "survived"]
    survivors = [mutant for mutant in alive if mutant.name not in equivalents]
    by_name = {fate.mutant.name: fate for fate in fates}
    return Mutation(
        sum(fate.outcome == "unbuilt" for fate in fates),
        sum(fate.outcome == "caught" for fate in fates),
        len(alive) - len(survivors),
        survivors,
        [f"{name}: {why}" for name in equivalents if (why := _why_stale(by_name.get(name)))],
    )


def _sanitized(check: Check) -> bool:
    return bool(getattr(check, "sanitize", False))


def _cases(assignment: Assignment, wanted: Callable[[Check], bool]) -> list[Case]:
    """With the wanted checks only. A case whose failure costs nothing catches nothing."""
    costly = assignment.costly_cases
    return [
        case._replace(trials=trials)
        for case in assignment.cases
        if case.name in costly
        if (trials := [trial for trial in case.trials if wanted(trial.check)])
    ]


def _fate(assignment: Assignment, mutant: Mutant, rounds: Sequence[Sequence[Case]]) -> Fate:
    for cases in [each for each in rounds if each] or [[]]:
        examination = examine(assignment, mutant.source, cases, cores=1, stop_early=True)
        if examination.fatal:
            return Fate(mutant, "unbuilt")
        for name, finding in examination.findings.items():
            if finding:
                return Fate(mutant, "caught", name)
    return Fate(mutant, "survived")


def _why_stale(fate: Fate | None) -> str:
    if fate is None:
        return "the reference has no such mutant."
    if fate.outcome == "caught":
        return f'it is not equivalent, for it fails "{fate.caught_by}".'
    return "it does not build." if fate.outcome == "unbuilt" else ""
