"""Find what the cases of an assignment let through because they never look at it."""

import json
from collections.abc import Iterator, Sequence

from grader.authoring.claims import Claim, Fault
from grader.grading import engine
from grader.grading.examine import examine
from grader.grading.opening import open_program
from grader.languages.table import LANGUAGES
from grader.matchers import value
from grader.model.assignment import Assignment, Case, Language, Trial
from grader.model.checks import Call, Demand, Io, Rule, Session, call_of
from grader.model.finding import Finding
from grader.model.observation import Observation
from grader.model.source import Source
from grader.model.text import count
from grader.stimuli import calling, playing, run
from grader.stimuli.context import TrialContext
from grader.submission.choose import Submission

_EVERY_FILE = Demand("files", "files", {"*": None})
_MOST_CALLS = 50
_OTHER_LUCKS = (1, 2, 3)
# What the reference does, and the key that would look at it.
_ADVICE = {
    "stdout": "prints, and no case looks at that. Add prints, or prints: {any: true}",
    "stderr": "prints errors, and no case looks at them. Add stderr, or stderr: {any: true}",
    "status": "ends with an error status, and no case looks at that. Add exit_status",
    "arguments": "changes its arguments, and no case looks at that. Add in_place: true",
}


def claims(assignment: Assignment, cores: int) -> list[Claim]:
    """`assignment` has its answers in."""
    idle_keys = [Fault(str(warning)) for warning in assignment.warnings]
    found = [Claim("Every key has an effect", "", idle_keys), _idle(assignment, cores)]
    if source := assignment.reference:
        found.append(
            Claim(
                "Some case looks at all that the reference does", "", [*_unseen(assignment, source)]
            )
        )
        found.append(_luck(assignment, source, cores))
    return found


def _idle(assignment: Assignment, cores: int) -> Claim:
    language = LANGUAGES[assignment.language.name]
    calls = [call_of(trial.check) for case in assignment.cases for trial in case.trials]
    names = sorted({call.function for call in calls if call})
    main = assignment.reference.main if assignment.reference else assignment.wanted.file
    functions = "".join(language.idle_function.format(name=name) for name in names)
    text = language.idle_program.format(functions=functions, name=main.rpartition(".")[0])
    if not language.idle_program:
        assignment = assignment._replace(language=Language(assignment.language.name, run=["true"]))
    main = main.replace("*", "idle")
    grade = engine.grade(
        assignment, Submission(Source(main, {main: text})), cores, diagnosis="none"
    )
    # To earn points for building, or for having a function, is what such a rule is there for.
    given = {
        case.name
        for case in assignment.cases
        if all(
            isinstance(t.check, Rule) and t.check.name in ("builds", "min_functions")
            for t in case.trials
        )
    }
    faults = [
        Fault(f'It earns "{result.name}". Make that case look at more, or give it a needs.')
        for result in grade.results
        if result.status == "passed" and result.points and result.name not in given
    ]
    return Claim("A program that does nothing earns nothing", "", faults)


def _luck(assignment: Assignment, source: Source, cores: int) -> Claim:
    cases = [case for case in assignment.cases if case.kind != "rule"]
    claim = "No answer depends on how random is called"
    if not any("rand" in text or "secrets" in text for text in source.files.values()):
        return Claim(claim, "", [], tested=False)

    def failing(luck: int) -> set[str]:
        findings = examine(assignment, source, cases, cores, luck=luck).findings
        return {name for name, finding in findings.items() if finding}

    failed = set().union(*map(failing, _OTHER_LUCKS)) - failing(0)
    faults = [
        Fault(
            f'The answer to "{case.name}" changes with the seed, so a correct program that calls '
            "random in another way would fail. Fix the choice through a file, or use "
            "returns_each_of, a checker or a script."
        )
        for case in cases
        if case.name in failed
    ]
    return Claim(claim, count(len(_OTHER_LUCKS), "other seed"), faults)


def _unseen(assignment: Assignment, source: Source) -> Iterator[Fault]:
    """A channel counts as seen if any case of the same function, or of the program, looks at it."""
    pairs = [(case, trial) for case in assignment.cases for trial in case.trials]
    seen = {(_subject(trial), channel) for _, trial in pairs for channel in _looked_at(trial)}
    watching = [
        case._replace(trials=list(map(_watching, case.trials))) for case in assignment.cases
    ]
    with open_program(assignment, source, watching, cores=1) as program:
        for case, trial in [(each, trial) for each in watching for trial in each.trials]:
            subject = _subject(trial)
            for channel in _used(TrialContext(program, assignment, trial)):
                key = (subject if channel in _ADVICE else "", channel)
                if key not in seen and (subject, channel) not in seen:
                    seen.add(key)
                    yield _fault(case, subject, channel)


def _fault(case: Case, subject: str, channel: str) -> Fault:
    writes = f"writes {channel.removeprefix('/')}, and no case looks at that file. Add writes"
    return Fault(f'In "{case.name}", {subject or "the reference"} {_ADVICE.get(channel, writes)}.')


def _subject(trial: Trial) -> str:
    return call.function if (call := call_of(trial.check)) else ""


def _looked_at(trial: Trial) -> Iterator[str]:
    """Channels, and files as "/NAME"."""
    check = trial.check
    for demand in getattr(check, "demands", ()):
        yield from (
            (f"/{name}" for name in demand.expected)
            if demand.channel == "files"
            else [demand.channel]
        )
    if isinstance(check, Io) and check.checker:
        yield from check.checker.parameters
    if isinstance(check, Session) or (isinstance(check, Call) and check.prints):
        yield "stdout"
    if isinstance(check, Call) and check.in_place:
        yield "arguments"


def _watching(trial: Trial) -> Trial:
    check = trial.check
    if isinstance(check, Call):
        inputs = "\n".join(check.inputs.split("\n", _MOST_CALLS)[:_MOST_CALLS])
        check = check._replace(inputs=inputs, prints=True, in_place=not check.is_sequence)
    if isinstance(check, Io | Call):
        check = check._replace(sanitize=False)
    if isinstance(check, Io | Call | Session):
        check = check._replace(demands=[_EVERY_FILE])
    return trial._replace(check=check)


def _used(context: TrialContext) -> Iterator[str]:
    check = context.trial.check
    seen: Observation | Finding | None = None
    if isinstance(check, Io):
        seen = run.observe(check, context)
        yield from ["status"] if isinstance(seen, Observation) and seen.status else ()
    elif isinstance(check, Call) and isinstance(
        calls := calling.observe(check, context), calling.Calls
    ):
        seen = calls.run._replace(stdout="".join(calls.printed))
        yield from ["arguments"] if _changes_arguments(check, calls.lines, context) else ()
    elif isinstance(check, Session):
        job = context.job(playing.launch_of(check), demands=check.demands)
        if not isinstance(job, Finding):
            seen = context.observation(playing.play(check.turns, job, context).run)
    if isinstance(seen, Observation):
        yield from (channel for channel in ("stdout", "stderr") if getattr(seen, channel).strip())
        yield from (f"/{name}" for name in seen.files)


def _changes_arguments(check: Call, replies: Sequence[str], context: TrialContext) -> bool:
    """Only where it returns nothing: a function with an answer may use its arguments up."""
    return any(
        not value.same([None, *json.loads(line)], json.loads(reply), context.options, 1)
        for line, reply in zip(check.inputs.split("\n"), replies, strict=False)
        if line.startswith("[") and reply.startswith("[null,")
    )
