"""One check's mapping to its record."""

from collections.abc import Callable, Sequence
from typing import Any

from grader.assignment import generators
from grader.assignment.call_reader import read_call
from grader.assignment.demand_reader import read_demands, text_or_value
from grader.assignment.document import YamlNode
from grader.assignment.session_reader import read_session
from grader.assignment.setting import Setting
from grader.languages.table import LANGUAGES
from grader.model.checks import Check, Demand, Io, Rule


def _io(node: YamlNode, setting: Setting) -> Io:
    stdin, demands = node.at("stdin"), read_demands(node, "io", setting)
    if node.has("stdout") and node.has("not_stdout"):
        node.complain("Give stdout or not_stdout, and not both.")
    if not any(demand.channel == "stdout" for demand in demands):
        if not demands:
            setting.need_reference(node, "stdout")
        if setting.reference is not None:
            demands.append(Demand("text", "stdout", None))
    if node.has("sanitize") and "sanitize" not in setting.language.keys:
        node.at("sanitize").warn(f"sanitize has no effect on {setting.language.title}.")
    if node.has("seed") and not any(isinstance(part.value, dict) for part in stdin.items()):
        node.at("seed").warn("seed has no effect, since stdin holds no draw.")
    if isinstance(stdin.value, list):
        text = generators.stdin_text(stdin, node.get("seed", 0))
    else:
        text = text_or_value(stdin, setting) or ""
    return Io(text, demands, node.get("arguments", ()), node.get("sanitize", False))


def _rule(node: YamlNode, setting: Setting) -> Rule:
    ((name, options),) = node.value.items()
    if name not in setting.language.rules:
        able = (language for language, each in LANGUAGES.items() if name in each.rules)
        node.complain(f"The rule {name} is only for {' and '.join(able)}.")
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
}
