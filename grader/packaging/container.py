"""The program that a bundle's two scripts run, from its folder in Gradescope's container.

python -m grader.packaging.container warm
python -m grader.packaging.container grade SUBMISSION RESULTS
"""

import json
import sys
import time
from collections.abc import Sequence
from pathlib import Path

from grader.assignment import catalog
from grader.execution import guarantees
from grader.execution.sandbox import usable_cores
from grader.grading import engine, mistakes
from grader.languages.table import LANGUAGES, program_class
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.packaging.reference import require_full_marks
from grader.policy import lateness, standing
from grader.policy.standing import Standing
from grader.reports import gradescope, gradescope_policy
from grader.reports.errors import explain
from grader.reports.view import Invocation
from grader.storage.atomic import write_atomically
from grader.submission.choose import choose
from grader.submission.upload import Upload

# A third compiler or mypy at once would not fit in the container's memory.
_MOST_SLOTS = 2


def main(arguments: Sequence[str]) -> int:
    step, *paths = arguments
    cores = min(usable_cores(), _MOST_SLOTS)
    stands = None
    try:
        stands = _standing(Path(paths[0]).parent) if step == "grade" else None
        if stands and stands.keeps_earlier:
            write_atomically(Path(paths[1]), gradescope.as_file(gradescope_policy.repeated(stands)))
            return 0
        (file,) = catalog.built_in().values()
        assignment = catalog.thaw(file)
        _require_confinement(assignment)
        if step == "warm":
            _warm(assignment, cores)
        else:
            _grade(assignment, Path(paths[0]), Path(paths[1]), cores, stands)
    except Exception as error:
        reason = explain(error)
        print(reason, file=sys.stderr)
        if step == "grade":
            used = gradescope_policy.attempts(stands) if stands else {}
            write_atomically(Path(paths[1]), gradescope.render_failure(reason, used))
        return 2
    return 0


def _standing(autograder: Path) -> Standing | None:
    frozen = catalog.home() / lateness.FROZEN_FILE
    if not frozen.exists():
        return None
    policy, file = lateness.thaw(frozen.read_bytes()), autograder / "submission_metadata.json"
    try:
        return standing.of(policy, json.loads(file.read_bytes()))
    except (ValueError, LookupError, TypeError, AttributeError) as error:
        raise GraderError(f"The policy needs {file}, which makes no sense: {error!r}") from None


def _require_confinement(assignment: Assignment) -> None:
    """File modes mean nothing to root, so without one of these layers a grade could be forged."""
    layers = guarantees.probe(program_class(assignment.language).needs(assignment.language)).layers
    print(f"Layers of confinement: {', '.join(layers) or 'none'}")
    if "user" not in layers and "namespaces" not in layers:
        raise GraderError(
            "Student code would run with the grader's own rights, so it was not run. "
            "Other users must be able to read Python, its packages and the compiler."
        )
    if "seccomp" not in layers:
        print("Warning: no system calls are filtered here, so the network may be open.")


def _warm(assignment: Assignment, cores: int) -> None:
    """Grading the reference makes mypy's cache and the precompiled headers."""
    if assignment.language.packages:
        LANGUAGES[assignment.language.name].installer_module().install(assignment.language.packages)
    require_full_marks(assignment, cores)
    mistakes.warm(assignment, cores)


def _grade(
    assignment: Assignment, submission: Path, results: Path, cores: int, stands: Standing | None
) -> None:
    started = time.monotonic()
    with Upload(submission) as upload:
        chosen = choose(upload, assignment.wanted)
        grade = engine.grade(assignment, chosen, cores, secrets=[str(submission.parent)])
    seconds = time.monotonic() - started
    document = gradescope.document([grade], Invocation(), seconds, for_kit=True)
    if stands:
        document = gradescope_policy.applied(document, grade, stands)
    write_atomically(results, gradescope.as_file(document))


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
