"""Play a dialogue turn by turn, and stop at the first turn that goes wrong."""

from grader.execution.records import Job
from grader.matchers import screen
from grader.matchers.demands import first_unmet
from grader.model.checks import Expect, Session, Turn
from grader.model.finding import Finding, Outcome, Reason
from grader.model.values import OPAQUE
from grader.stimuli import crashes, replies
from grader.stimuli.context import TrialContext, answered, is_open
from grader.stimuli.playing import Played, launch_of, past_own_tests, play, sanitized_ending
from grader.stimuli.referee import Referee, reading


def judge(check: Session, context: TrialContext) -> Outcome:
    launch = launch_of(check)
    job = context.job(launch, demands=check.demands)
    if isinstance(job, Finding):
        return Outcome(job)
    played, referee, finding = _play(check, job, context)
    never_read = finding and len(played.exchanges) == 1
    if finding and never_read and (past := past_own_tests(launch, job, finding, context)):
        job = context.job(past, demands=check.demands)
        assert isinstance(job, Job)
        played, referee, finding = _play(check, job, context)
    if referee.has_doubts:
        # An experiment needs the slot that the dialogue held, so it has waited until now.
        heard, referee = referee.heard, Referee(check, context, job)
        if not all(map(referee.hear, heard)):
            played, finding = played._replace(exchanges=referee.heard), None
    finding = finding or referee.verdict or _wrong_ending(check, played, context)
    if finding is None or finding.reason is Reason.NO_FUNCTION:
        return Outcome(finding)

    finding = crashes.located(
        finding, context, lambda: sanitized_ending(check.turns, launch, context)
    )
    if check.call:
        finding = replies.at_call(check.call, 0, finding, context.program)
    finding = finding.having(arguments=check.arguments, dialogue=played.exchanges)
    return Outcome(finding._replace(behaviour=f"{len(played.exchanges)}: {finding.behaviour}"))


def with_answers(check: Session, context: TrialContext) -> Session | Finding:
    """A dialogue that states no output at all takes it from the reference."""
    job = context.job(launch_of(check), demands=check.demands)
    played = job if isinstance(job, Finding) else play(check.turns, job, context)
    call = check.call
    needs_result = call is not None and not (call.answers or check.dialogue_only)
    if check.is_stated and not needs_result and not any(map(is_open, check.demands)):
        return check
    if isinstance(played, Finding):
        return played
    if fatal := _fatal(check, played, context):
        return fatal
    if call and needs_result:
        if played.waiting:
            return Finding(Reason.ASKED_FOR_MORE, {"function": call.function})
        call = call._replace(answers=played.run.replies.decode().split("\n")[1])
        if OPAQUE in call.answers:
            result = replies.observation(call.answers, context.program).result or [None]
            return Finding(Reason.INCOMPARABLE, {"function": call.function, "value": result[0]})
    demands = answered(check.demands, context.observation(played.run))
    if isinstance(demands, Finding):
        return demands
    check = check._replace(call=call, demands=demands)
    return check if check.is_stated else overheard(check, played, context)


def overheard(check: Session, played: Played, context: TrialContext) -> Session:
    """With all that the program said in it: its signals if any are declared, or else its lines."""
    parts_only = {signal.name for signal in context.trial.signals if signal.last_counts}
    turns = []
    for turn, exchange in zip(check.turns, played.exchanges, strict=True):
        if context.trial.signals:
            lines = screen.searched_lines(exchange.output)
            texts = [
                sighting.text if sighting.meaning[0] in parts_only else lines[sighting.start[0]]
                for sighting in reading(exchange, context).meaningful()
            ]
            turns.append(turn._replace(expect=[Expect(t.strip()) for t in texts if t.strip()]))
        else:
            turns.append(turn._replace(lines=screen.whole_lines(*exchange[1:])))
    if not (check.then or check.dialogue_only) or (check.then == "any" and played.waiting):
        check = check._replace(then="waits" if played.waiting else "ends")
    return check._replace(turns=turns)


def _play(
    check: Session, job: Job, context: TrialContext
) -> tuple[Played, Referee, Finding | None]:
    referee = Referee(check, context)
    played = play(check.turns, job, context, referee.hear)
    fatal = _fatal(check, played, context)
    if not (fatal or played.waiting):
        referee.hear(played.exchanges[-1])
    return played, referee, fatal


def _fatal(check: Session, played: Played, context: TrialContext) -> Finding | None:
    """A crash or a limit, which explains more than the missing output that comes with it."""
    program, run = context.program, played.run
    if played.waiting and not run.stop:
        return None
    if check.call is None:
        return program.crash(run) or _ended_early(check, played, context)
    line = replies.read(check.call, run, 1, program)
    if isinstance(line, Finding):
        return line
    if line:
        ending = replies.observation(line[:-1], program).ending
    else:
        ending = replies.interruption(run, [], program, room=len(run.replies) + 1)
    if ending and check.dialogue_only and ending.reason is Reason.ENDED_PROGRAM:
        ending = None
    return ending or _ended_early(check, played, context)


def _ended_early(check: Session, played: Played, context: TrialContext) -> Finding | None:
    heard = len(played.exchanges)
    if played.waiting or (heard == len(check.turns) and check.then != "waits"):
        return None
    last, following = check.turns[heard - 1], [*check.turns, Turn(None)][heard]
    wanted = [*(last.lines or ()), *(expect.text for expect in last.expect)]
    # What it said last tells a dialogue that is cut short from one that came to a wrong end.
    repeatable = {signal.name for signal in context.trial.signals if signal.last_counts}
    said = (sighting.meaning for sighting in reading(played.exchanges[-1], context).meaningful())
    behaviour = str([meaning for meaning in said if meaning[0] not in repeatable])
    return Finding(Reason.ENDED_EARLY, {"unsaid": wanted, "next": following.send}, (), behaviour)


def _wrong_ending(check: Session, played: Played, context: TrialContext) -> Finding | None:
    call = None if check.dialogue_only else check.call
    if played.waiting:
        must_end = check.then == "ends" or call or check.demands
        return Finding(Reason.ASKED_FOR_MORE) if must_end else None
    seen, demands = context.observation(played.run)._replace(ending=None), [*check.demands]
    if call:
        line = played.run.replies.decode(errors="replace").split("\n", 2)[1]
        seen = seen._replace(result=replies.observation(line, context.program).result)
        demands += replies.demands(call.answers)
    return first_unmet(demands, seen, context.options._replace(allows_single=True))
