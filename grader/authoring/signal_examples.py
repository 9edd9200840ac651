"""Hold each signal to the examples that its author gives."""

import contextlib

from grader.authoring.claims import Claim, Fault
from grader.execution.searcher import Searcher
from grader.matchers.lines import plain
from grader.model.assignment import Assignment
from grader.model.text import count

_SECONDS = 5


def claims(assignment: Assignment) -> list[Claim]:
    examples = {
        (signal.name, signal.regex, line): said
        for case in assignment.cases
        for trial in case.trials
        for signal in trial.signals
        for line, said in signal.examples.items()
    }
    faults = []
    with contextlib.closing(Searcher()) as searcher:
        for (name, regex, line), said in examples.items():
            found = searcher.search([regex], [line], _SECONDS, ())[regex, line]
            read = plain(found[0][2]) if found else None
            if read != (None if said is None else plain(said)):
                what = "is not found" if read is None else f'says "{read}"'
                wanted = "not be found" if said is None else f'say "{said}"'
                faults.append(
                    Fault(f'In "{line}", the signal "{name}" {what}. It should {wanted}.')
                )
    claim = Claim("Every signal reads its examples", count(len(examples), "example"), faults)
    return [claim] if examples else []
