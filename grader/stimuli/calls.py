"""Judge the calls of a function."""

import json
from collections.abc import Sequence
from typing import Any

from grader.matchers import value
from grader.model.checks import LOCATE, Call
from grader.model.finding import Finding, Outcome, Reason
from grader.model.values import ANY, dumps
from grader.stimuli import calling, crashes, replies, smaller_input
from grader.stimuli.call_faults import faults, judges_only_results
from grader.stimuli.calling import Calls
from grader.stimuli.context import TrialContext
from grader.storage.cache import digest

_MOST_SUSPECTS = 12
# For a share of the points, the calls go on after this many that ended the run.
_MOST_RESTARTS = 20


def judge(check: Call, context: TrialContext) -> Outcome:
    context.options = context.options._replace(allows_single=check.is_stated)
    calls = calling.observe(check, context)
    if isinstance(calls, Finding):
        return Outcome(calls)
    if check.each_of:
        return Outcome(_judge_random(check, calls, context))
    if judges_only_results(check) and calls.text == f"{check.answers}\n" and not calls.interruption:
        return Outcome()
    answers = check.answers.split("\n")
    wrong = dict(faults(check, answers, calls, context))
    if calls.interruption and (calls.interruption.is_runaway or not wrong):
        finding = _interruption(check, calls, context)
    elif wrong:
        finding = _first_wrong(check, wrong, calls, context)
    else:
        return Outcome()
    finding = finding.having(first_wrong=min([*wrong, len(calls.lines)]))
    shares = [each.facts.get("fraction", 0) for each in wrong.values()] if check.checker else [0]
    if not context.trial.partial:
        return Outcome(finding, 0 if calls.interruption else min(shares))
    passed = (
        len(calls.lines) - len(wrong) + sum(shares) + _passed_later(check, answers, calls, context)
    )
    # Making the object is no answer.
    made = int(check.is_sequence)
    return Outcome(finding, max(0, passed - made) / (len(answers) - made))


def _interruption(check: Call, calls: Calls, context: TrialContext) -> Finding:
    assert calls.interruption
    index, finding = len(calls.lines), calls.interruption

    def sanitized() -> Finding | None:
        lines = check.inputs.split("\n")[0 if check.is_sequence else index : index + 1]
        again = calling.observe_some(check._replace(sanitize=LOCATE), lines, context)
        return again.interruption if isinstance(again, Calls) else None

    finding = crashes.located(finding, context, sanitized)
    finding = finding.having(printed="".join(calls.printed[index:]))
    return replies.at_call(
        check, index, _with_leftovers(check, index, finding, context), context.program
    )


def _first_wrong(
    check: Call, wrong: dict[int, Finding], calls: Calls, context: TrialContext
) -> Finding:
    first = min(wrong)
    finding = _with_leftovers(check, first, wrong[first], context)
    finding = replies.at_call(check, first, finding, context.program)
    can_shrink = not finding.is_runaway and "passes_alone" not in finding.facts
    if can_shrink and (smaller := smaller_input.for_call(check, first, context)):
        finding = smaller.having(is_shrunk=True)
    if "\n" in check.inputs and not (finding.is_runaway or check.is_sequence):
        finding = finding.having(tally=(len(wrong), len(calls.lines)))
    # A hundred thousand wrong calls may share a few hundred findings.
    keys = list(map(id, wrong.values()))
    findings = dict(zip(keys, wrong.values(), strict=True))
    signatures = {key: each.signature for key, each in findings.items()}
    seen = [repr(list(wrong)), "\0".join(map(signatures.__getitem__, keys))]
    if check.in_place and context.program.is_stub(check.function):
        # It changes nothing either, but has made no mistake that could be named.
        seen.append("stub")
    return finding._replace(behaviour=digest(*seen))


def _with_leftovers(check: Call, index: int, finding: Finding, context: TrialContext) -> Finding:
    """If the call passes when it is made alone, find the earlier one that spoils it."""
    if not index or not context.explains or finding.is_runaway or check.is_sequence or check.stdin:
        return finding
    lines, answers = (text.split("\n", index + 1) for text in (check.inputs, check.answers))

    def fails(*indices: int) -> bool:
        calls = calling.observe_some(check, [lines[each] for each in indices], context)
        if isinstance(calls, Finding) or calls.interruption:
            return True
        some = check._replace(inputs="\n".join(lines[each] for each in indices))
        found = faults(some, [answers[each] for each in indices], calls, context)
        return any(position == len(indices) - 1 for position, _ in found)

    if fails(index):
        return finding
    suspects = dict.fromkeys([*range(index - 1, -1, -1)[:_MOST_SUSPECTS], 0])
    culprit = next((earlier for earlier in suspects if fails(earlier, index)), None)
    steps = [] if culprit is None else [(check.function, json.loads(lines[culprit]))]
    return finding.having(steps=steps, passes_alone=index)


def _passed_later(check: Call, answers: Sequence[str], calls: Calls, context: TrialContext) -> int:
    """How many of the calls after an interruption pass."""
    lines, passed, done = check.inputs.split("\n"), 0, 0
    runaways = 0
    for _ in range(0 if check.is_sequence else _MOST_RESTARTS):
        done += len(calls.lines) + 1
        runaways += bool(calls.interruption and calls.interruption.is_runaway)
        if not calls.interruption or done >= len(lines) or runaways > 2:
            break
        again = calling.observe_some(check, lines[done:], context)
        if isinstance(again, Finding):
            break
        calls = again
        rest = check._replace(inputs="\n".join(lines[done:]))
        passed += len(calls.lines) - len(list(faults(rest, answers[done:], calls, context)))
    return passed


def _judge_random(check: Call, calls: Calls, context: TrialContext) -> Finding | None:
    allowed, options = json.loads(check.each_of), context.options
    seen: list[Any] = []
    for line in dict.fromkeys(calls.lines):
        observed = replies.observation(line, context.program)
        if observed.ending:
            return replies.at_call(check, 0, observed.ending, context.program)
        seen += (observed.result or ())[:1]
    if calls.interruption:
        return replies.at_call(check, 0, calls.interruption, context.program)
    strays = [each for each in seen if not value.same({ANY: allowed}, each, options)]
    missed = [each for each in allowed if not any(value.same(each, s, options) for s in seen)]
    if not (strays or missed):
        return None
    reason = Reason.STRAY_VALUE if strays else Reason.NEVER_RETURNED
    facts = {"allowed": allowed, "strays": strays} if strays else {"missed": missed, "seen": seen}
    finding = Finding(reason, facts, behaviour=digest(*sorted(map(dumps, seen))))
    return replies.at_call(check, 0, finding.having(calls=len(calls.lines)), context.program)
