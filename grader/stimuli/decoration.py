"""Tell a second answer from decoration by experiment: decoration is there whatever is typed."""

from collections import Counter
from collections.abc import Callable, Iterator

from grader.model.assignment import VISIBLE, Assignment
from grader.model.checks import Session

_MOST_CONTROLS = 8
# How often each meaning of one signal was printed in a turn.
Tally = Counter[str]


def other_lines(assignment: Assignment, check: Session, turn: int) -> list[str]:
    """What to type in place of this turn's line. A kit would choose the same."""
    visible = (
        trial.check
        for case in assignment.cases
        if case.visibility == VISIBLE
        for trial in case.trials
    )
    dialogues = [each for each in (check, *visible) if isinstance(each, Session)]
    own, *others = ([t.send for t in each.turns[1:] if t.send] for each in dialogues)
    lines = dict.fromkeys([*own[:1], "", *(line for each in others for line in each), *own])
    return [line for line in lines if line != check.turns[turn].send][:_MOST_CONTROLS]


def explain(
    shown: Tally, right: str, doubted: set[str], controls: Callable[[], Iterator[Tally]]
) -> tuple[set[str], bool]:
    """Those of `doubted` that are no decoration, and whether `right` answers what was typed."""
    surplus = Counter({meaning: times for meaning, times in shown.items() if meaning != right})
    answers = False
    for control in controls():
        # Beside the decoration, a control has an answer of its own.
        if control - surplus:
            doubted = {meaning for meaning in doubted if control[meaning] < shown[meaning]}
        answers = answers or control[right] < shown[right]
        if not doubted and (answers or not shown[right]):
            break
    return doubted, answers
