"""Which of a function's calls came back wrong."""

import json
from collections.abc import Iterator, Sequence

from grader.matchers.demands import first_unmet
from grader.model.checks import Call
from grader.model.finding import Finding
from grader.model.observation import Observation
from grader.stimuli import checker, replies
from grader.stimuli.calling import Calls
from grader.stimuli.context import TrialContext


def judges_only_results(check: Call) -> bool:
    return not (check.prints or check.demands or check.checker)


def faults(
    check: Call, answers: Sequence[str], calls: Calls, context: TrialContext
) -> Iterator[tuple[int, Finding]]:
    """By position. `calls` are of the check's own inputs."""
    only_results = judges_only_results(check)
    inputs = check.inputs.split("\n") if check.checker else []
    known: dict[object, Finding | None] = {}
    for index, pair in enumerate(zip(answers, calls.lines, strict=False)):
        if pair[0] != pair[1] or not only_results:
            key = pair if only_results else index
            if key not in known:
                known[key] = _fault(
                    check,
                    pair[0],
                    inputs[index : index + 1],
                    calls.observation(index, context),
                    context,
                )
            if finding := known[key]:
                yield index, finding


def _fault(
    check: Call, answer: str, line: Sequence[str], seen: Observation, context: TrialContext
) -> Finding | None:
    demands = [*replies.demands(answer), *check.demands]
    if check.checker is None or any(each.channel == "exception" for each in demands):
        return first_unmet(demands, seen, context.options)
    others = [each for each in demands if each.channel != "result"]
    if finding := first_unmet(others, seen, context.options):
        return finding
    call, value = json.loads(line[0]), (seen.result or [None])[0]
    expected = next((each.expected[0] for each in demands if each.channel == "result"), None)
    args = call if isinstance(call, list) else call["args"]
    finding = checker.judge(
        check.checker, context, args=args, value=value, expected=expected, stdout=seen.stdout
    )
    return finding and finding.having(value=value)
