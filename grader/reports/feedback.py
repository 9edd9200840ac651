"""What every report says about a result, and in which order."""

from collections.abc import Sequence
from typing import NamedTuple

from grader.model.assignment import add_points
from grader.model.grade import Grade, Result
from grader.model.text import count, printable, shell_path, shell_word


class Issue(NamedTuple):
    """A failure to fix, and those that follow from it."""

    result: Result
    followers: Sequence[Result]


class Invocation(NamedTuple):
    """How the grader was started, so that a report can say how to run one case again."""

    program: str = "python run_grader.py"
    submission: str = "my_folder"
    # As it was given to -a. Without it, each grade's own assignment is named.
    assignment: str | None = None

    def again(self, grade: Grade, result: Result) -> str:
        paths = [shell_path(self.submission), "-a", shell_path(self.assignment or grade.assignment)]
        only = ["--only", result.name] if result.name[0] != "-" else [f"--only={result.name}"]
        return printable(" ".join([self.program, *paths, *map(shell_word, only)]))


def issues(results: Sequence[Result]) -> list[Issue]:
    """What to fix first comes first: the failure that, with its followers, costs the most."""
    roots = [result for result in results if result.failed and not result.cause]
    found = [
        Issue(root, [r for r in results if r.failed and r.cause == root.name]) for root in roots
    ]
    earned = add_points([result.score for result in results])

    def cost(issue: Issue) -> float:
        total = 0.0
        for result in (issue.result, *issue.followers):
            total += result.points
            if result.penalised:
                total += result.deduct + (0 if result.cap is None else max(0, earned - result.cap))
        return total

    return sorted(found, key=lambda issue: -cost(issue))


def number(points: float) -> str:
    return f"{points:.6f}".rstrip("0").rstrip(".")


def worth(result: Result) -> str:
    """Such as "2/3", "-5" or "total capped at 40"."""
    parts = [f"{number(result.score)}/{number(result.points)}"] if result.max_score else []
    if result.penalised and result.cap is not None:
        parts.append(f"total capped at {number(result.cap)}")
    if result.penalised and result.deduct:
        parts.append(f"-{number(result.deduct)} points")
    return ", ".join(parts)


def summary(result: Result) -> str:
    if result.status == "blocked":
        return f'This case earns nothing until "{result.cause}" passes.'
    if result.status == "waived":
        return f'This case is not charged while "{result.cause}" fails.'
    prefix = "Not checked here. " if result.status == "unchecked" else ""
    return prefix + result.finding.summary if result.finding else ""


def follows(result: Result) -> list[str]:
    """For a report that lists each case on its own."""
    folded = result.status == "failed" and result.cause
    return [f'This may follow from "{result.cause}". Fix that first.'] if folded else []


def hint(result: Result) -> str:
    known = f"This looks like a known mistake: {result.mistake}. " if result.mistake else ""
    return known + " ".join(result.hint.split())


def remarks(grade: Grade) -> list[str]:
    """Notes on the upload, and on cases that a kit does not hold."""
    more = (
        f"{count(grade.withheld, 'more case')} will run on Gradescope, so this is not your grade."
    )
    return [*grade.notes, *[more] * bool(grade.withheld)]
