"""Let a person play the reference, and make a case of the dialogue."""

import os
import re
import stat
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.assignment import loader
from grader.authoring import yaml_text
from grader.grading import answers
from grader.grading.examine import examine
from grader.grading.opening import open_program
from grader.languages.program import Launch
from grader.matchers import screen
from grader.model.assignment import Assignment
from grader.model.checks import Io, Session, Turn
from grader.model.errors import AuthorError, GraderError, SolutionError
from grader.model.finding import Finding
from grader.model.source import Source
from grader.model.text import decode
from grader.reports.errors import explain
from grader.stimuli.child import Child
from grader.stimuli.context import TrialContext
from grader.storage.atomic import write_atomically

_A_DAY = 24 * 3600
_UNSTEADY = (
    "The reference did not do the same when the dialogue was played again, so nothing was saved. "
    "Make it depend only on its input and its files."
)
_TOO_EARLY = (
    "The reference has printed nothing that a case could check, and it fails if its input ends "
    "here, so nothing was saved. Play on until it has answered."
)
_CHANCE = re.compile(r"\b(random|secrets|s?rand|mt19937)\b", re.IGNORECASE)
# Given what the program printed, returns the line to type, or None to stop. If the second
# argument is false the program has ended, and there is nothing to type.
Player = Callable[[str, bool], str | None]


class Draft(NamedTuple):
    """A case that is being added to the assignment in `path`. `files` is one line of YAML."""

    path: Path
    name: str
    points: float
    files: str | None

    def lines(self, check: Sequence[str]) -> list[str]:
        files = [f"files: {self.files}"] if self.files else []
        return yaml_text.case_lines(self.name, self.points, [*files, *check])

    def text(self, check: Sequence[str]) -> bytes:
        """The whole file, with the line ends that it had."""
        data = self.path.read_bytes()
        text = yaml_text.with_case(decode(data), self.lines(check), self.points)
        return (text.replace("\n", "\r\n") if b"\r\n" in data else text).encode()

    def load(self, check: Sequence[str]) -> Assignment:
        """The assignment with this as its only case, read as it would be after saving."""
        try:
            assignment = loader.load(self.path, self.text(check))
        except AuthorError as error:
            reasons = (problem.message for problem in error.problems)
            raise GraderError(" ".join(["This case cannot be added.", *reasons])) from None
        return assignment._replace(cases=assignment.cases[-1:])

    def blank(self) -> Assignment:
        """With no dialogue yet. A wrong name or file is refused here, before anything is played."""
        return self.load(yaml_text.session_lines(Session([], then="ends")))

    def save(self, check: Sequence[str]) -> None:
        real = Path(os.path.realpath(self.path))
        write_atomically(real, self.text(check), stat.S_IMODE(real.stat().st_mode))


def uses_chance(reference: Source) -> bool:
    return bool(_CHANCE.search(reference.text))


def record(draft: Draft, blank: Assignment, reference: Source, player: Player) -> list[str]:
    """The lines of a check that the reference passes."""
    turns, heard, ended = _play(blank, reference, player)
    session = Session(turns, then="ends" if ended else "waits")
    if len(turns) == 1 and not ended:
        raise GraderError("Nothing was typed, so nothing was saved.")
    answered = answers.with_answers(draft.load(yaml_text.session_lines(session)), cores=1)
    replayed = answered.cases[0].trials[0].check
    assert isinstance(replayed, Session)
    for turn, output in zip(replayed.turns, heard, strict=True):
        if not all(
            text in output for text in (*(turn.lines or ()), *(e.text for e in turn.expect))
        ):
            raise GraderError(_UNSTEADY)
    check = yaml_text.session_lines(replayed)
    if not any(turn.expect or turn.lines for turn in replayed.turns):
        check = _as_io(draft, turns)
    final = answers.with_answers(draft.load(check), cores=1)
    if any(examine(final, reference, final.cases, cores=1).findings.values()):
        raise GraderError(_UNSTEADY)
    return check


def _play(
    assignment: Assignment, reference: Source, player: Player
) -> tuple[list[Turn], list[str], bool]:
    """What was typed, the output of each turn, and whether the program came to its end."""
    trial = assignment.cases[0].trials[0]
    # A person takes their time.
    trial = trial._replace(limits=trial.limits._replace(wall_seconds=_A_DAY))
    patient = assignment._replace(deadline_seconds=_A_DAY)
    turns, heard = [Turn(None)], []
    with open_program(patient, reference, patient.cases, cores=1) as program:
        job = program.build() or TrialContext(program, patient, trial).job(Launch(interactive=True))
        if isinstance(job, Finding):
            raise SolutionError("The reference does not build, so nothing was saved.", job)
        with program.sandbox.converse(job) as conversation:
            child = Child(conversation)
            try:
                while True:
                    _, output, waiting = child.turn()
                    heard.append(screen.visible(output))
                    line = player(output, waiting)
                    if line is None or not waiting:
                        break
                    child.sendline(line)
                    turns.append(Turn(line))
            finally:
                run = conversation.finish()
        if not waiting and (crash := program.crash(run)):
            raise SolutionError("The reference did not end well, so nothing was saved.", crash)
    return turns, heard, not waiting


def _as_io(draft: Draft, turns: Sequence[Turn]) -> list[str]:
    """For a program that answers only when its input has ended."""
    typed = "".join(f"{turn.send}\n" for turn in turns[1:])
    lines = ["io:", f"  stdin: {yaml_text.quote(typed)}"]
    unanswered = draft.load(lines)
    try:
        check = answers.with_answers(unanswered, cores=1).cases[0].trials[0].check
    except GraderError as error:
        raise GraderError(f"{_TOO_EARLY}\n{explain(error)}") from None
    assert isinstance(check, Io)
    if not (printed := check.demands[-1].expected).strip():
        raise GraderError("The reference printed nothing, so there is no case to save.")
    return [*lines, f"  stdout: {yaml_text.quote(printed)}"]
