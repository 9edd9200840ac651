"""One check's mapping to its record."""

from collections.abc import Callable, Sequence
from typing import Any

from grader.assignment import generators
from grader.assignment.call_reader import read_call
from grader.assignment.code_reader import expects_bytes, read_checker, read_function
from grader.assignment.demand_reader import read_demands, text_or_value
from grader.assignment.document import YamlNode
from grader.assignment.session_reader import read_session
from grader.assignment.setting import Setting
from grader.assignment.tests_reader import read_tests
from grader.languages.table import LANGUAGES
from grader.model.checks import Check, Demand, Io, Rule, Script, stdin_of
from grader.model.text import listed

_CHECKER_NAMES = ("stdin", "arguments", "stdout", "stderr", "status", "files", "expected")


def _io(node: YamlNode, setting: Setting) -> Io:
    stdin, demands = node.at("stdin"), read_demands(node, "io", setting)
    if node.has("stdout") and node.has("not_stdout"):
        node.complain("Give stdout or not_stdout, and not both.")
    checker = read_checker(node.at("checker"), _CHECKER_NAMES)
    if checker and "expected" in checker.parameters and not node.has("stdout"):
        setting.need_reference(node, "stdout")
        demands.insert(0, Demand("text", "stdout", None))
    if checker:
        # A stated stdout is one right answer, for the checker to compare with.
        demands = [
            d._replace(matcher="anything") if d[:2] == ("text", "stdout") else d for d in demands
        ]
        demands.append(Demand("anything", "stdout", True))
    if not any(demand.channel == "stdout" for demand in demands):
        if not demands:
            setting.need_reference(node, "stdout")
        if setting.reference is not None:
            demands.append(Demand("text", "stdout", None))
    if node.has("sanitize") and "sanitize" not in setting.descriptor.keys:
        node.at("sanitize").warn(f"sanitize has no effect on {setting.descriptor.title}.")
    if node.has("seed") and not any(isinstance(part.value, dict) for part in stdin.items()):
        node.at("seed").warn("seed has no effect, since stdin holds no draw.")
    if isinstance(stdin.value, list):
        parts = generators.drawn_stdin(stdin, node.get("seed", 0))
        text = stdin_of(parts)
    else:
        parts, text = [], text_or_value(stdin, setting) or ""
    can_shrink = demands == [Demand("text", "stdout", None)] and any(part.bounds for part in parts)
    arguments, sanitize = node.get("arguments", ()), setting.read_sanitize(node.at("sanitize"))
    return Io(text, demands, arguments, sanitize, checker, parts if can_shrink else ())


def _script(node: YamlNode, setting: Setting) -> Script:
    target, function = read_function(node.at("function") if node.has("function") else node)
    if function and (
        not function.args.args or len(function.args.args) > len(function.args.defaults) + 1
    ):
        node.complain(f"{function.name} must take one argument: the child.")
    text = node.author_files.code.get(target.rpartition(":")[0], "")
    return Script(target, node.get("arguments", ()), node.get("bytes", expects_bytes(text)))


def _rule(node: YamlNode, setting: Setting) -> Rule:
    ((name, options),) = node.value.items()
    if name not in setting.descriptor.rules:
        able = [language for language, each in LANGUAGES.items() if name in each.rules]
        node.complain(f"The rule {name} is only for {listed(able)}.")
    setting.need_functions(node, _functions_in(name, options))
    return Rule(name, options)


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


READERS: dict[str, Callable[[YamlNode, Setting], Check]] = {
    "io": _io,
    "session": read_session,
    "call": read_call,
    "rule": _rule,
    "script": _script,
    "tests": read_tests,
}
