"""One `io`, `session`, `call` or `rule` mapping to its record."""

import json
import math
import re
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

from grader.assignment import generators
from grader.assignment.document import Spot
from grader.assignment.edits import apply_edits
from grader.model.assignment import Call, Check, Expect, Io, Rule, Session, Source, Turn
from grader.model.text import did_you_mean

KINDS = ("io", "session", "call", "rule")
_RULE_LANGUAGES = {
    "builds": ("python", "cpp", "commands"),
    "mypy": ("python",),
    "type_hints": ("python",),
    "no_containers": ("cpp",),
    "only_classes": ("cpp",),
    "goes_through": ("cpp",),
}
# A fair random function misses a value less often than this, and so does one 4 times less fair.
_FALSE_ALARMS = 1e-12
_UNFAIRNESS = 4
_dumps = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


class CheckReader(NamedTuple):
    language: str
    reference: Source | None

    def read(self, holder: Spot, kind: str) -> Check:
        readers: dict[str, Callable[[Spot], Check]] = {
            "io": self._io,
            "session": self._session,
            "call": self._call,
            "rule": self._rule,
        }
        return readers[kind](holder.at(kind))

    def written(self, spot: Spot) -> list[str]:
        """The functions that `scaled_by` names."""
        names = [each.value for each in spot.items()] if spot.sound else []
        if names and self.language == "commands":
            spot.complain("scaled_by reads the source, which needs python or cpp.")
        self._known_functions(spot, names)
        return names

    def _need_reference(self, spot: Spot, what: str) -> None:
        if self.reference is None:
            spot.complain(f"Give {what}, or name a reference at the top to supply it.")

    def _io(self, spot: Spot) -> Io:
        stdin = spot.at("stdin")
        generated = isinstance(stdin.value, list)
        if spot.has("stdout") and spot.has("not_stdout"):
            spot.complain("Give stdout or not_stdout, and not both.")
        elif not (spot.has("stdout") or spot.has("not_stdout")):
            self._need_reference(spot, "stdout")
        return Io(
            generators.stdin_text(stdin, spot.get("seed", 0)) if generated else _text(stdin) or "",
            _text(spot.at("stdout")),
            spot.get("not_stdout", ()),
            spot.get("arguments", ()),
            spot.get("exit_status", None),
            spot.get("sanitize", False),
        )

    def _session(self, spot: Spot) -> Session:
        turns, call, must_end = [Turn(None)], None, False
        for number, step in enumerate(spot.items()):
            action = step.one_key_of("send", "expect", "forbid", "end", "call")
            if must_end or (action == "call" and number):
                step.complain("call can only be the first step, and end only the last.")
            elif step.has("optional") and action != "expect":
                step.complain("optional goes with expect.")
            elif action == "send":
                turns.append(Turn(step.value["send"]))
            elif action == "expect":
                expect = Expect(step.value["expect"], step.get("optional", False))
                turns[-1] = turns[-1]._replace(expect=[*turns[-1].expect, expect])
            elif action == "forbid":
                turns = [turn._replace(forbid=[*turn.forbid, step.value[action]]) for turn in turns]
            elif action == "call":
                call = self._call(step.at("call"))
            must_end = action == "end"
        if not any(turn.expect for turn in turns):
            self._need_reference(spot, "an expect step")
        dialogue_only = next(spot.items()).at("call").get("dialogue_only", False)
        return Session(turns, must_end, call, dialogue_only)

    def _call(self, spot: Spot) -> Call:
        if self.language == "commands":
            spot.complain("Functions can be called in python and cpp only. Use io or session.")
        ways = [key for key in ("examples", "generate", "args") if spot.has(key)]
        pins = [key for key in ("returns", "after", "returns_each_of") if spot.has(key)]
        if len(ways) > 1 or (pins and ways not in ([], ["args"])):
            spot.complain(f"{' and '.join([*ways, *pins])} do not go together in one call.")
        self._known_functions(spot.at("function"), [spot.value["function"]])
        call = Call(spot.value["function"], (), "", stdin=spot.get("stdin", ""))
        call = self._generated(call, spot) if spot.has("generate") else self._examples(call, spot)
        if spot.has("alternatives"):
            self._need_reference(spot, "the accepted answers with $any")
        edits = list(spot.at("alternatives").items())
        return call._replace(
            in_place=call.in_place or spot.get("in_place", False),
            alternatives=[apply_edits(self.reference, each) for each in edits if self.reference],
            mix=spot.get("mix", False),
        )

    def _generated(self, call: Call, spot: Spot) -> Call:
        generate = spot.at("generate")
        self._need_reference(spot, "examples with their answers")
        return call._replace(
            parameters=list(generate.value["args"]),
            inputs="\n".join(dict.fromkeys(map(_dumps, generators.argument_rows(generate)))),
            through=generate.get("through", ""),
        )

    def _examples(self, call: Call, spot: Spot) -> Call:
        examples = list(spot.at("examples").items()) or [spot]
        in_place = spot.get("in_place", False) or any(each.has("after") for each in examples)
        parameters = list(_arguments(examples[0]))
        width = 1 + len(parameters) * in_place
        lines, pins = [], []
        for example in examples:
            arguments = _arguments(example)
            if list(arguments) != parameters:
                example.complain(f"Give the same arguments each time: {', '.join(parameters)}.")
            if self.language == "cpp" and not all(map(_fits_cpp, arguments.values())):
                example.complain("C++ arguments can be text, numbers, truths, and lists of those.")
            pin = {0: example.value["returns"]} if example.has("returns") else {}
            for name, value in example.get("after", {}).items():
                if name in parameters:
                    pin[parameters.index(name) + 1] = value
                else:
                    example.at("after").at(name).complain(f"{name} is not one of the args.")
            if len(pin) < width and not spot.has("returns_each_of"):
                self._need_reference(example, "returns" + " and all of after" * in_place)
            lines.append(_dumps(list(arguments.values())))
            pins.append(pin)
        if values := spot.get("returns_each_of", None):
            rarest = 1 / (_UNFAIRNESS * len(values))
            lines *= math.ceil(math.log(_FALSE_ALARMS / len(values)) / math.log(1 - rarest))
            call = call._replace(each_of=_dumps(values))
        if all(len(pin) == width for pin in pins):
            answers = (_dumps([pin[position] for position in range(width)]) for pin in pins)
            call = call._replace(answers="\n".join(answers))
        elif any(pins):
            call = call._replace(pinned=list(map(_dumps, pins)))
        return call._replace(parameters=parameters, inputs="\n".join(lines), in_place=in_place)

    def _rule(self, spot: Spot) -> Rule:
        ((name, options),) = spot.value.items()
        languages = _RULE_LANGUAGES.get(name, ("python", "cpp"))
        if self.language not in languages:
            spot.complain(f"The rule {name} is only for {' and '.join(languages)}.")
        self._known_functions(spot, _functions_in(name, options))
        return Rule(name, options)

    def _known_functions(self, spot: Spot, names: Sequence[str]) -> None:
        """A rule about a misspelt function would pass every program."""
        if self.reference is None or not self.reference.text or not names:
            return
        words = set(re.findall(r"\w+", "\n".join(self.reference.files.values())))
        for name in names:
            if not words.issuperset(re.findall(r"\w+", name)):
                guess = did_you_mean(name, words)
                fix = f"Did you mean {guess}?" if guess else "Add it, or correct the name."
                spot.complain(f"The reference has no function {name}. {fix}")


def _functions_in(rule: str, options: Any) -> Sequence[str]:
    """Those that a rule passes over if a program lacks them."""
    match rule:
        case "comments" | "has_test":
            return list(options)
        case "type_hints":
            return list(options["functions"])
        case "goes_through":
            return [options["function"]]
        case "calls":
            return [name for caller, called in options.items() for name in (caller, *called)]
    return []


def _text(spot: Spot) -> str | None:
    return spot.at("file").read_text() if spot.has("file") else spot.value


def _arguments(example: Spot) -> dict[str, Any]:
    given = example.at("args").value or {}
    return given if isinstance(given, dict) else {str(n): value for n, value in enumerate(given, 1)}


def _fits_cpp(value: Any) -> bool:
    if isinstance(value, list):
        return all(map(_fits_cpp, value))
    return isinstance(value, str | int | float)
