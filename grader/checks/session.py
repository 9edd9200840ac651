"""Play a dialogue turn by turn, and stop at the first turn that goes wrong."""

import json
import re
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

from grader.checks import compare, decoration, replies, signals, values
from grader.checks.bench import Bench
from grader.execution.records import Job, Run
from grader.languages.endings import FAILED_ASSERT
from grader.languages.program import Launch
from grader.model.assignment import Expect, Session, Signal, Turn
from grader.model.grade import Finding, Line
from grader.model.text import encode_files

_MOST_DIALOGUE = 36
_LEAST_LISTING = 3
_LEAST_SPELT = 4
# The turn's number, its screen lines, and whether the program waits. True goes on to the next.
_Listener = Callable[[int, list[str], bool], bool]


class _Played(NamedTuple):
    run: Run
    turns: list[list[str]]
    waiting: bool


class _Referee:
    """Judges each turn as it is heard."""

    def __init__(self, check: Session, bench: Bench, job: Job | None) -> None:
        """Without a `job` to try things on, whatever could be decoration is taken for it."""
        self._check, self._bench, self._job = check, bench, job
        self._earlier: set[signals.Meaning] = set()
        self._decoration: set[signals.Meaning] = set()
        self.heard: list[tuple[int, list[str], bool]] = []
        self.verdict: Finding | None = None
        self.has_doubts = False

    def hear(self, number: int, lines: list[str], waiting: bool) -> bool:
        turn, bench = self._check.turns[number], self._bench
        self.heard.append((number, lines, waiting))
        reading = _reading(lines, waiting, bench)
        earlier = self._earlier if number else None
        self.verdict = _leak(turn, lines, not number, bench) or reading.judge(
            turn.expect, earlier, self._experiment
        )
        texts = [expect.text for expect in turn.expect]
        known = signals.meanings(texts, bench.trial.signals, bench.search)
        self._earlier.update(found[1] for found in known if found)
        self._decoration.update(sighting.meaning for sighting in reading.meaningful())
        return self.verdict is None

    def _experiment(
        self, signal: Signal, shown: decoration.Tally, right: str, doubted: set[str]
    ) -> tuple[set[str], bool]:
        self.has_doubts = True
        check, job, bench, number = self._check, self._job, self._bench, self.heard[-1][0]
        if job is None:
            return set(), True

        def controls() -> Iterator[decoration.Tally]:
            for line in decoration.other_lines(bench.assignment, check, number):
                control = check._replace(turns=[*check.turns[:number], Turn(line)])
                played = _play(control, job, bench, lambda *_: True)
                if played.run.stop:
                    return
                yield _reading(played.turns[-1], played.waiting, bench).tally(signal)

        fresh = {meaning for meaning in doubted if (signal.name, meaning) not in self._decoration}
        return decoration.explain(shown, right, fresh, controls)


def judge(check: Session, bench: Bench) -> Finding | None:
    job = _job(check, bench)
    if isinstance(job, Finding):
        return job
    referee = _Referee(check, bench, None)
    played = _play(check, job, bench, referee.hear)
    finding = _fatal(check, played, bench)
    if finding and len(played.turns) == 1 and (past := _past_own_tests(check, job, finding, bench)):
        job, referee = past, _Referee(check, bench, None)
        played = _play(check, job, bench, referee.hear)
        finding = _fatal(check, played, bench)
    if finding is None and len(played.turns) == len(check.turns) and not played.waiting:
        referee.hear(len(played.turns) - 1, played.turns[-1], False)
    if referee.has_doubts:
        # An experiment needs the cell that the dialogue held, so it waits until now.
        heard, referee = referee.heard, _Referee(check, bench, job)
        if not all(referee.hear(*turn) for turn in heard):
            finding = None
            played = played._replace(turns=played.turns[: len(referee.heard)])
    finding = finding or referee.verdict or _wrong_ending(check, played, bench)
    if finding is None or finding.behaviour == "missing function":
        return finding
    dialogue = _dialogue(check.turns, played.turns, cut_short=bool(finding.runaway))
    called = [replies.called(check.call, 0, bench.program)] if check.call else []
    evidence = [line for line in finding.evidence if line not in called]
    behaviour = f"turn {len(played.turns)}: {finding.behaviour}"
    return finding._replace(evidence=[*called, *dialogue, *evidence], behaviour=behaviour)


def complete(check: Session, bench: Bench) -> Session | Finding:
    """A dialogue with no `expect` at all takes them from the reference."""
    job = _job(check, bench)
    played = job if isinstance(job, Finding) else _play(check, job, bench, lambda *_: True)
    call = check.call
    answered = call is None or call.answers or check.dialogue_only
    scripted = any(turn.expect for turn in check.turns)
    if scripted and answered:
        return check
    if isinstance(played, Finding):
        return played
    if fatal := _fatal(check, played, bench) or _ended_early(check, played, bench):
        return fatal
    if call and not answered:
        if played.waiting:
            return Finding(f"{call.function} asks for more input than the case sends.")
        call = call._replace(answers=played.run.replies.decode().split("\n")[1])
    turns = check.turns if scripted else _overheard(check.turns, played, bench)
    return check._replace(turns=turns, call=call)


def _overheard(turns: Sequence[Turn], played: _Played, bench: Bench) -> list[Turn]:
    declared = bench.trial.signals
    found = []
    for number, (turn, lines) in enumerate(zip(turns, played.turns, strict=True)):
        waiting = played.waiting or number < len(turns) - 1
        if declared:
            sightings = _reading(lines, waiting, bench).meaningful()
            parts_only = {signal.name for signal in declared if signal.last_counts}
            texts = [s.text if s.meaning[0] in parts_only else lines[s.start[0]] for s in sightings]
        else:
            texts = lines[:-1] if waiting else lines
        found.append(turn._replace(expect=[Expect(text.strip()) for text in texts if text.strip()]))
    return found


def _reading(lines: Sequence[str], waiting: bool, bench: Bench) -> signals.Reading:
    return signals.Reading(lines, bench.trial.signals, bench.ignore, waiting, bench.search)


def _job(check: Session, bench: Bench, asserts: bool = True, past: bool = False) -> Job | Finding:
    inputs = check.call.inputs if check.call else ""
    launch = Launch(True, call=check.call, inputs=inputs, asserts=asserts, past_own_tests=past)
    return bench.job(launch)


def _past_own_tests(check: Session, job: Job, crash: Finding, bench: Bench) -> Job | None:
    """A way to start a program that ended before its first read, if its own tests ended it."""

    def starts(other: Job) -> bool:
        return _play(check, other, bench, lambda *_: False).waiting

    if crash.runaway or crash.behaviour == "missing function":
        return None
    real = bench.assignment.files
    if "own_tests" in bench.ignore:
        ways = [_job(check, bench, past=True)]
    elif crash.behaviour == FAILED_ASSERT and not real.keys().isdisjoint(bench.trial.files):
        # Tests that fail only because the case replaced a data file are always forgiven.
        with_real_files = job._replace(files={**job.files, **encode_files(real)})
        ways = [_job(check, bench, asserts=False)] if starts(with_real_files) else []
    else:
        ways = []
    return next((way for way in ways if isinstance(way, Job) and starts(way)), None)


def _play(check: Session, job: Job, bench: Bench, listener: _Listener) -> _Played:
    turns = []
    waiting = False
    with bench.program.sandbox.converse(job) as conversation:
        try:
            for number, turn in enumerate(check.turns):
                if turn.send is not None:
                    conversation.send(turn.send)
                output, waiting = conversation.listen()
                turns.append(signals.screen_lines(output))
                if not waiting or not listener(number, turns[-1], waiting):
                    break
        finally:
            run = conversation.finish()
    if not waiting and (another_way := bench.program.retry(job, run)):
        return _play(check, another_way, bench, listener)
    bench.note_time(job, run)
    return _Played(run, turns, waiting)


def _leak(turn: Turn, lines: list[str], is_opening: bool, bench: Bench) -> Finding | None:
    for secret in turn.forbid:
        if is_opening and _lists_a_file(secret, lines, bench):
            continue
        if leak := next(filter(_showing(secret).search, lines), None):
            summary = f'Your program printed "{secret}", which it must not show at this point.'
            return Finding(summary, [Line("line", leak.strip())], f"showed {secret}")
    return None


def _showing(secret: str) -> re.Pattern[str]:
    """A word is also given away by a list of its letters."""
    ways = [re.escape(secret)]
    if secret.isalpha() and len(secret) >= _LEAST_SPELT:
        ways.append(r"\b" + r"\W{1,4}".join(secret) + r"\b")
    return re.compile("|".join(ways), re.IGNORECASE)


def _lists_a_file(secret: str, lines: list[str], bench: Bench) -> bool:
    """To print a file that is filled with the secret is not to say which line was picked."""
    filled = any(text.count(secret) >= _LEAST_LISTING for text in bench.trial.files.values())
    return filled and sum(line.count(secret) for line in lines) >= _LEAST_LISTING


def _fatal(check: Session, played: _Played, bench: Bench) -> Finding | None:
    """A crash or a limit, which explains more than the missing output that comes with it."""
    program, run = bench.program, played.run
    if played.waiting and not run.stop:
        return None
    if check.call is None:
        return program.crash(run) or _ended_early(check, played, bench)
    lines = replies.read(check.call, run, 1, program)
    if isinstance(lines, Finding):
        return lines
    if check.dialogue_only and (
        lines[0].startswith('{"raised":"SystemExit"') if lines else run.succeeded
    ):
        return _ended_early(check, played, bench)
    if not lines:
        interruption = replies.interruption(run, lines, program, room=len(run.replies) + 1)
        return replies.at_call(check.call, 0, interruption, program)
    if not lines[0].startswith("["):
        return replies.explain(check.call, 0, "[null]", lines[0], program)
    return _ended_early(check, played, bench)


def _ended_early(check: Session, played: _Played, bench: Bench) -> Finding | None:
    if played.waiting or len(played.turns) == len(check.turns):
        return None
    subject = f"{check.call.function} returned" if check.call else "Your program ended"
    following = check.turns[len(played.turns)].send
    wanted = [Line("expected", e.text) for e in check.turns[len(played.turns) - 1].expect]
    wanted.append(
        Line("then" if wanted else "expected", f'it asks for input, and we type "{following}"')
    )
    # What it said last tells a game that is cut short from one that is wrongly won.
    declared = [signal for signal in bench.trial.signals if not signal.last_counts]
    last_words = signals.Reading(played.turns[-1], declared, (), False, bench.search).meaningful()
    behaviour = f"ended early after {[sighting.meaning for sighting in last_words]}"
    return Finding(f"{subject} when it should have asked for input.", wanted, behaviour)


def _wrong_ending(check: Session, played: _Played, bench: Bench) -> Finding | None:
    call = None if check.dialogue_only else check.call
    if played.waiting and (check.must_end or call):
        subject, verb = (call.function, "returned") if call else ("Your program", "ended")
        return Finding(f"{subject} asked for more input when it should have {verb}.", (), "more")
    if call:
        line = played.run.replies.decode(errors="replace").split("\n", 2)[1]
        lenient = bench.program.truth_is_a_number
        if not values.matches(json.loads(call.answers), values.parse_reply(line), lenient):
            return replies.explain(call, 0, call.answers, line, bench.program)
    return None


def _dialogue(script: Sequence[Turn], heard: Sequence[list[str]], cut_short: bool) -> list[Line]:
    lines = []
    for number, (turn, printed) in enumerate(zip(script, heard, strict=False), 1):
        if turn.send is not None:
            lines.append(Line("typed", turn.send or "(an empty line)"))
        # Where a runaway was stopped differs from run to run, so only its start is shown.
        last = 0 if cut_short and number == len(heard) else 5
        if text := "\n".join(line for line in printed if line.strip()):
            lines += compare.block("printed", text, first=3, last=last)
    if len(lines) > _MOST_DIALOGUE:
        typed = [i for i, line in enumerate(lines) if line.label == "typed"]
        start = next((i for i in typed if len(lines) - i <= _MOST_DIALOGUE), 0)
        lines = [Line("earlier", "..."), *lines[start:]]
    return lines
