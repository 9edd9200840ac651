"""Call a function on many inputs in one run, and compare what it returns and changes."""

import json
from typing import Any, NamedTuple

from grader.checks import replies, values
from grader.checks.bench import Bench
from grader.languages.program import Launch
from grader.model.assignment import Call
from grader.model.grade import Finding, Line
from grader.storage.cache import digest

# Replies are written in blocks, and each block has the whole time limit.
_BLOCK = 256
_BYTES_A_REPLY = 64


class _Outcome(NamedTuple):
    """One line for each call that came back, and why the next did not, if it did not."""

    lines: list[str]
    interruption: Finding | None


def judge(check: Call, bench: Bench) -> Finding | None:
    outcome = _call(check, bench)
    if isinstance(outcome, Finding):
        return outcome
    if check.each_of:
        return _judge_random(check, outcome, bench)
    answers = check.answers.split("\n")
    if outcome.lines == answers:
        return None
    lenient = bench.program.truth_is_a_number
    # For each pair of answer and reply, what is wrong, if anything.
    faults: dict[tuple[str, str], str] = {}
    wrong: dict[int, str] = {}
    for index, pair in enumerate(zip(answers, outcome.lines, strict=False)):
        if pair[0] != pair[1]:
            if pair not in faults:
                right = values.matches(json.loads(pair[0]), values.parse_reply(pair[1]), lenient)
                faults[pair] = "" if right else f": {replies.gist(*pair)}"
            if faults[pair]:
                wrong[index] = faults[pair]
    if outcome.interruption and (outcome.interruption.runaway or not wrong):
        return replies.at_call(check, len(outcome.lines), outcome.interruption, bench.program)
    if not wrong:
        return None
    first = min(wrong)
    finding = replies.explain(check, first, answers[first], outcome.lines[first], bench.program)
    if len(answers) > 1 and not finding.runaway:
        tally = f"{len(wrong):,} of {len(outcome.lines):,} inputs"
        tally += "; this is the simplest" * (len(wrong) > 1)
        finding = finding._replace(evidence=[*finding.evidence, Line("failed on", tally)])
    seen = [f"{index}{fault}" for index, fault in wrong.items()]
    if check.in_place and bench.program.language.name == "python":
        # A stub changes nothing either, but has made no mistake that could be named.
        seen += ["stub" for f in bench.program.outline().named([check.function]) if f.is_stub]
    return finding._replace(behaviour=digest("\n".join(seen)))


def complete(check: Call, bench: Bench) -> Call | Finding:
    if check.each_of:
        return check
    if check.through:
        before = _answers(check._replace(function=check.through, in_place=True), bench)
        if isinstance(before, Finding):
            return before
        inputs = "\n".join(values.dumps(json.loads(line)[1:]) for line in before)
        check = check._replace(inputs=inputs, through="")
    pins = [json.loads(pin) for pin in check.pinned]
    answers = _answers(check, bench)
    if check.answers:
        # All are pinned. The run has still shown how long an honest program takes.
        return check._replace(alternatives=())
    if isinstance(answers, Finding):
        return answers
    columns = [answers]
    for source in check.alternatives:
        other_answers = _answers(check, bench.with_source(source))
        if isinstance(other_answers, Finding):
            return other_answers
        columns.append(other_answers)
    if pins or len(columns) > 1:
        rows = zip(zip(*columns, strict=True), pins or [{}] * len(answers), strict=True)
        answers = [replies.merge(options, pin, check.mix) for options, pin in rows]
    return check._replace(answers="\n".join(answers), pinned=(), alternatives=())


def _answers(check: Call, bench: Bench) -> list[str] | Finding:
    outcome = _call(check, bench)
    if isinstance(outcome, Finding):
        return outcome
    for index, line in enumerate(outcome.lines):
        if not line.startswith("["):
            return replies.explain(check, index, "[null]", line, bench.program)
    if outcome.interruption:
        return replies.at_call(check, len(outcome.lines), outcome.interruption, bench.program)
    return outcome.lines


def _call(check: Call, bench: Bench) -> _Outcome | Finding:
    many = check.inputs.count("\n") >= _BLOCK
    outcome = _call_in_blocks(check, check.inputs, _BLOCK if many else 1, bench)
    if many and isinstance(outcome, _Outcome) and outcome.interruption:
        # The block's replies died with the child. Go over it again to find the call at fault.
        done = len(outcome.lines)
        suspects = "\n".join(check.inputs.split("\n", done + _BLOCK)[done : done + _BLOCK])
        again = _call_in_blocks(check, suspects, 1, bench)
        if isinstance(again, _Outcome) and again.interruption:
            return _Outcome(outcome.lines + again.lines, again.interruption)
    return outcome


def _call_in_blocks(check: Call, inputs: str, block: int, bench: Bench) -> _Outcome | Finding:
    job = bench.job(Launch(call=check, inputs=inputs, block=block), check.stdin)
    if isinstance(job, Finding):
        return job
    calls = inputs.count("\n") + 1
    room = job.reply_bytes + (2 * len(check.answers) or calls * _BYTES_A_REPLY)
    run = bench.run(job._replace(renewals=calls // _BLOCK, reply_bytes=room))
    lines = replies.read(check, run, calls, bench.program)
    if isinstance(lines, Finding):
        return lines
    if len(lines) == calls:
        return _Outcome(lines, None)
    return _Outcome(lines, replies.interruption(run, lines, bench.program, room))


def _judge_random(check: Call, outcome: _Outcome, bench: Bench) -> Finding | None:
    def shown(items: list[Any]) -> str:
        return ", ".join(values.show(item, bench.program.show) for item in items)

    allowed = json.loads(check.each_of)
    seen: list[Any] = []
    for line in dict.fromkeys(outcome.lines):
        reply = values.parse_reply(line)
        if not (isinstance(reply, list) and reply):
            return replies.explain(check, 0, "[null]", line, bench.program)
        seen.append(reply[0])
    if outcome.interruption:
        return replies.at_call(check, 0, outcome.interruption, bench.program)
    strays = [value for value in seen if not values.matches({values.ANY: allowed}, value)]
    missed = [value for value in allowed if not any(values.matches(value, s) for s in seen)]
    calls = f"In {len(outcome.lines):,} calls, {check.function}"
    if strays:
        summary = f"{calls} returned something that it should never return."
        evidence = [Line("expected", f"one of {shown(allowed)}"), Line("got", shown(strays[:5]))]
    elif missed:
        summary = f"{calls} never returned some of the values that it should."
        evidence = [Line("never got", shown(missed)), Line("only got", shown(seen))]
    else:
        return None
    behaviour = digest(*sorted(map(values.dumps, seen)))
    return replies.at_call(check, 0, Finding(summary, evidence, behaviour), bench.program)
