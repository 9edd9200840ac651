"""Run the reference to fill in every expected result that the cases leave out."""

import functools
from collections.abc import Callable
from pathlib import Path

from grader.assignment import catalog
from grader.grading.opening import open_program
from grader.grading.parallel import in_background, in_parallel, slowness
from grader.languages.program import Program
from grader.languages.table import program_class
from grader.model.assignment import Assignment, Case
from grader.model.errors import SolutionError
from grader.model.finding import Finding
from grader.stimuli import table as stimuli
from grader.stimuli.context import TrialContext
from grader.storage import cache

# Hears of each step, if there is work to do.
Tell = Callable[[str], None]


def prepare(path: Path, cores: int, tell: Tell = lambda _: None) -> Assignment:
    """The assignment in the file at `path`, ready to grade with."""
    if path.suffix == ".json":
        return catalog.thaw(path)
    key = cache.digest("answers", cache.engine_digest(), str(path))
    assignment = catalog.recall(key)
    if assignment is None or cache.read(f"{key}.tools") != _tools(assignment):
        tell("reading its cases")
        assignment = with_answers(catalog.load(path), cores, tell)
        catalog.keep(key, assignment)
        cache.write(f"{key}.tools", _tools(assignment))
    return assignment


def with_answers(assignment: Assignment, cores: int, tell: Tell = lambda _: None) -> Assignment:
    if assignment.reference is None:
        return assignment
    with open_program(assignment, assignment.reference, assignment.cases, cores) as program:
        tell("running the reference")
        if failure := program.build():
            raise SolutionError("The reference does not build, so nothing was graded.", failure)
        cases = sorted(assignment.cases, key=slowness, reverse=True)
        tasks = [functools.partial(_answered, case, program, assignment) for case in cases]
        with in_background(program, [program.fill_caches]) as filling:
            answered = {case.name: case for case in in_parallel(program, tasks)}
            tell("getting the tools ready")
            filling.join()
        return assignment._replace(cases=[answered[case.name] for case in assignment.cases])


def _tools(assignment: Assignment) -> bytes:
    return program_class(assignment.language).tool_versions(assignment.language).encode()


def _answered(case: Case, program: Program, assignment: Assignment) -> Case:
    trials = []
    for trial in case.trials:
        context = TrialContext(program, assignment, trial)
        check = stimuli.with_answers(context)
        if isinstance(check, Finding):
            raise SolutionError(f'The reference cannot answer the case "{case.name}".', check)
        trials.append(trial._replace(check=check, reference_seconds=round(context.seconds, 3)))
    return case._replace(trials=trials)
