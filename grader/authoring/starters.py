"""First cases for a new assignment, found by trying its solution on a few plain inputs."""

import json
from collections.abc import Callable, Iterator
from typing import TypeVar

from grader.authoring import typed_inputs, yaml_text
from grader.grading.opening import open_program
from grader.languages.program import Program
from grader.languages.table import LANGUAGES
from grader.model.assignment import Assignment, Trial
from grader.model.checks import Call, Demand, Io, Session, Turn
from grader.model.errors import SolutionError
from grader.model.outline import Function
from grader.model.source import Source
from grader.stimuli import table as stimuli
from grader.stimuli.context import TrialContext

C = TypeVar("C", Io, Session, Call)
# The lines of each check, by a name for its case.
Starters = dict[str, list[str]]

_INPUTS = ("3\n", "3\n4\n", "3 4\n", "3\n4 1 5\n", "3\n4\n1\n5\n", "hello world\n", "")
_MOST_FUNCTIONS = 5
_MANY = " on many inputs"
# Gives the call that some lines of YAML stand for, if they load.
Read = Callable[[list[str]], Call | None]


def find(assignment: Assignment, solution: Source, read: Read) -> Starters:
    language = assignment.language
    if not LANGUAGES[language.name].can_start(solution.text):
        assignment = assignment._replace(language=language._replace(functions_only=True))
    with open_program(assignment, solution, [], cores=1) as program:
        if failure := program.build():
            raise SolutionError(f"{solution.main} does not build, so no folder was made.", failure)
        prober = _Prober(assignment, program, read)
        calls = dict(prober.calls())
        drawn = {name: lines for name, lines in calls.items() if name.endswith(_MANY)}
        first = prober.whole_input() or prober.opening()
        return (first | drawn) if first else calls


class _Prober:
    def __init__(self, assignment: Assignment, program: Program, read: Read) -> None:
        self._assignment, self._program, self._read = assignment, program, read

    def whole_input(self) -> Starters:
        for stdin in _INPUTS:
            piped = self._answer(
                Io(stdin, [Demand("status", "status", 0), Demand("text", "stdout", None)])
            )
            if piped and (printed := piped.demands[-1].expected.split()):
                typed = self._answer(Session([Turn(None), *map(Turn, stdin.splitlines())]))
                said = [line for turn in typed.turns for line in turn.lines or ()] if typed else []
                # What is left over is prompts, which a dialogue leaves to the student.
                if typed and said and " ".join(said).split() != printed:
                    return {"A first dialogue": yaml_text.session_lines(typed)}
                return {"A first input": ["io:", f"  stdin: {yaml_text.quote(stdin)}"]}
        return {}

    def opening(self) -> Starters:
        for turns in ([Turn(None), Turn("3")], [Turn(None)]):
            typed = self._answer(Session(turns))
            if typed and any(turn.lines for turn in typed.turns):
                return {"A first dialogue": yaml_text.session_lines(typed)}
        return {}

    def calls(self) -> Iterator[tuple[str, list[str]]]:
        if "call" not in LANGUAGES[self._program.language.name].keys:
            return
        defined = self._program.outline().functions
        functions = [each for each in defined if each.parameters and each.name != "main"]
        for function in functions[:_MOST_FUNCTIONS]:
            names = [name for name, _ in function.parameters]
            arguments = [typed_inputs.PLAIN.get(kind or "int") for _, kind in function.parameters]
            if function.is_inner or not (function.name.isidentifier() and function.name.isascii()):
                continue
            call = (
                None
                if None in arguments
                else self._answer(Call(function.name, names, json.dumps(arguments)))
            )
            if call and call.answers != "[null]":
                name = yaml_text.quote(function.name)
                check = f"call: {{function: {name}, args: {call.inputs}}}"
                yield f"A first call of {function.name}", [check]
            yield from self._drawn(function)

    def _drawn(self, function: Function) -> Iterator[tuple[str, list[str]]]:
        """From its type hints: the widest inputs that the solution has an answer to."""
        for is_wide in (True, False):
            draws = {name: typed_inputs.draw(kind, is_wide) for name, kind in function.parameters}
            if not all(draws.values()):
                return
            name = yaml_text.quote(function.name)
            lines = ["call:", f"  function: {name}", "  generate:", "    args:"]
            lines += [f"      {yaml_text.quote(key)}: {draw}" for key, draw in draws.items()]
            call = self._read(lines)
            call = call and self._answer(call)
            if call and set(call.answers.split("\n")) != {"[null]"}:
                yield f"{function.name}{_MANY}", lines
                return

    def _answer(self, check: C) -> C | None:
        """With its answers in, if the solution has some and gives them twice."""
        context = TrialContext(self._program, self._assignment, Trial(check, {}), explains=False)
        if isinstance(check, Call):
            # In a compiled language a call is built into the program.
            context = context.with_source(self._program.source)
        done = stimuli.with_answers(context)
        if not isinstance(done, type(check)):
            return None
        context.trial = context.trial._replace(check=done)
        return None if stimuli.judge(context).finding else done
