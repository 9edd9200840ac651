"""Nothing is shipped, and no image is built, unless the reference earns full marks."""

from grader.grading import engine
from grader.model.assignment import Assignment
from grader.model.errors import GraderError
from grader.reports.layout import out_of
from grader.reports.view import case_view
from grader.submission.choose import Submission

_MOST_LISTED = 10


def require_full_marks(assignment: Assignment, cores: int) -> None:
    if assignment.reference is None:
        return
    grade = engine.grade(assignment._replace(mistakes=()), Submission(assignment.reference), cores)
    if failed := [result for result in grade.results if result.failed]:
        score = out_of(grade.score, grade.max_score)
        reasons = [f"  {result.name}: {case_view(result).summary}" for result in failed]
        heading = f"The reference scores {score}, and must pass every case. It fails:"
        raise GraderError("\n".join([heading, *reasons[:_MOST_LISTED]]))
