"""A `call` mapping to its record."""

import math
from collections.abc import Sequence
from typing import Any

from grader.assignment import draws, generators
from grader.assignment.code_reader import read_checker
from grader.assignment.demand_reader import read_demands, text_or_value
from grader.assignment.document import YamlNode
from grader.assignment.edits import apply_edits
from grader.assignment.setting import Setting
from grader.model.checks import Call, Demand
from grader.model.values import ANY, OPAQUE, dumps, parts, tag_of

# A fair random function misses a value less often than this, and so does one 4 times less fair.
_FALSE_ALARMS = 1e-12
_UNFAIRNESS = 4
_TAGS = (
    "$array $bytes $complex $date $datetime $decimal $deque $dict $enum $fraction $iterator "
    "$object $path $set $time $timedelta $tuple".split()
)
_ONLY_EXPECTED = (ANY, "$enum", "$object", "$timedelta")

# The parts of one call's answer that a case states.
Stated = dict[str, Any]


def read_call(node: YamlNode, setting: Setting) -> Call:
    if "call" not in setting.descriptor.keys:
        node.complain(
            f"Functions cannot be called in {setting.descriptor.title}. Use io or session."
        )
    _check_keys(node, setting)
    setting.need_functions(node.at("function"), [node.value["function"]])
    demands = read_demands(node, "call", setting)
    if node.at("prints").has("any"):
        demands.append(Demand("anything", "stdout", True))
    call = Call(
        node.value["function"],
        (),
        "",
        in_place=node.get("in_place", False),
        demands=demands,
        stdin=node.get("stdin", ""),
        mix=node.get("mix", False),
        sanitize=setting.read_sanitize(node.at("sanitize")),
        length=node.get("length", None),
        checker=read_checker(node.at("checker"), ("args", "value", "stdout", "expected")),
    )
    asked = call.checker.parameters if call.checker else ()
    if "expected" in asked and not node.has("returns") and not node.has("examples"):
        setting.need_reference(node, "returns")
    call = (_generated if node.has("generate") else _examples)(call, node, setting)
    if isinstance(call.length, str) and call.length not in call.parameters:
        node.at("length").complain(f"{call.length} is not one of the args.")
    if call.raises:
        setting.need_key(node, "raises")
    if node.has("alternatives"):
        setting.need_reference(node, "the accepted answers with $any")
    reference, edits = setting.reference, list(node.at("alternatives").items())
    looked_at = any(d.channel == "stdout" and d.matcher != "anything" for d in demands)
    return call._replace(
        prints=call.prints or looked_at or "stdout" in asked,
        alternatives=[apply_edits(reference, each) for each in edits if reference],
    )


def _check_keys(node: YamlNode, setting: Setting) -> None:
    ways = [key for key in ("examples", "generate", "args") if node.has(key)]
    pins = [
        key for key in ("returns", "after", "returns_each_of", "kwargs", "then") if node.has(key)
    ]
    clashes = [*ways, *pins] if len(ways) > 1 or (pins and ways not in ([], ["args"])) else []
    for key, others in (
        ("then", ("returns", "after", "in_place", "raises", "returns_each_of")),
        ("returns_each_of", ("raises", "prints", "contains", "writes", "checker")),
        ("checker", ("then", "after", "in_place", "alternatives")),
    ):
        found = [other for other in others if node.has(other)]
        clashes = clashes or ([key, *found] if node.has(key) and found else [])
    if clashes:
        node.complain(f"{' and '.join(clashes)} do not go together in one call.")
    if "." in node.value["function"]:
        setting.need_key(node.at("function"), "Class.method")
    for key in ("then", "sanitize", "length"):
        if node.has(key):
            setting.need_key(node.at(key), key)
    if node.has("mix") and not node.has("alternatives"):
        node.at("mix").warn("mix has no effect without alternatives.")
    for key in ("returns", "after", "in_place", "alternatives"):
        if node.has("returns_each_of") and node.has(key):
            node.at(key).warn(f"{key} has no effect beside returns_each_of.")


def _generated(call: Call, node: YamlNode, setting: Setting) -> Call:
    generate = node.at("generate")
    printed, given = _printed(node, setting), generate.at("args")
    if isinstance(given.value, str):
        rows = generators.rows_from_function(generate)
        names, bounds = [str(n + 1) for n in range(len(rows[0]) if rows else 0)], []
    else:
        rows, names = generators.argument_rows(generate), list(given.value)
        bounds = [draws.bounds(given.at(name)) for name in names] if generate.sound else []
    setting.need_arguments(generate, rows[:20])
    lines = dict.fromkeys(map(dumps, rows))
    if call.checker and setting.reference is None and not printed:
        call = call._replace(answers="\n".join(["{}"] * len(lines)), is_stated=True)
    else:
        setting.need_reference(node, "examples with their answers")
    is_plain = not (generate.has("through") or node.has("alternatives") or call.demands)
    return call._replace(
        parameters=names,
        inputs="\n".join(lines),
        bounds=dumps(bounds) if is_plain and any(bounds) else "",
        through=generate.get("through", ""),
        stated=[dumps(printed)] if printed else (),
        prints=bool(printed),
        raises=_exception_types([node]),
    )


def _examples(call: Call, node: YamlNode, setting: Setting) -> Call:
    examples = list(node.at("examples").items()) or [node, *node.at("then").items()]
    call = call._replace(
        parameters=list(_arguments(examples[0])),
        in_place=call.in_place or any(each.has("after") for each in examples),
    )
    lines = [_input(each, call, setting, makes=each.has("then")) for each in examples]
    # What the call says of printing holds for each of its examples.
    shared = _printed(node, setting) if node.has("examples") else {}
    stated = [shared | _stated(each, call, setting) for each in examples]
    width = 1 + len(call.parameters) if call.in_place else 1
    open_ones = [
        each
        for each, parts_given in zip(examples, stated, strict=True)
        if "exception" not in parts_given and len(parts_given.get("result", [])) != width
        if parts_given.get("result") != {}
    ]
    if values := node.get("returns_each_of", None):
        rarest = 1 / (_UNFAIRNESS * len(values))
        times = math.ceil(math.log(_FALSE_ALARMS / len(values)) / math.log(1 - rarest))
        return call._replace(inputs="\n".join(lines * times), each_of=dumps(values))
    for each in open_ones:
        setting.need_reference(each, "returns and all of after" if call.in_place else "returns")
    is_stated = not open_ones and all(each.get("stdout", "") is not None for each in stated)
    return call._replace(
        inputs="\n".join(lines),
        answers="\n".join(map(_answer, stated)) if is_stated else "",
        stated=list(map(dumps, stated)) if any(stated) else (),
        is_stated=is_stated,
        prints=any("stdout" in each for each in stated),
        raises=_exception_types([node, *examples]),
    )


def _input(example: YamlNode, call: Call, setting: Setting, makes: bool) -> str:
    arguments = _arguments(example)
    are_named = next(iter(arguments), "1") != "1"
    step: dict[str, Any] = {"keep": True} if makes else {}
    if "then" in example.where[-2:]:
        if (action := example.one_key_of("method", "attribute")) == "attribute" and arguments:
            example.complain("An attribute takes no args. Use method.")
        if example.has("set") and action != "attribute":
            example.complain("set goes with attribute.")
        step = {
            key: example.value[key] for key in ("method", "attribute", "set") if example.has(key)
        }
    elif list(arguments) != call.parameters and (call.in_place or are_named):
        example.complain(f"Give the same arguments each time: {', '.join(call.parameters)}.")
    if example.has("kwargs"):
        setting.need_key(example.at("kwargs"), "kwargs")
        step["kwargs"] = example.value["kwargs"]
    given = [*arguments.values(), *step.get("kwargs", {}).values(), step.get("set", 0)]
    setting.need_arguments(example, given)
    _check_tags(example, given, is_argument=True)
    return dumps({**step, "args": list(arguments.values())} if step else list(arguments.values()))


def _stated(example: YamlNode, call: Call, setting: Setting) -> Stated:
    stated = _printed(example, setting)
    if example.has("raises"):
        if example.has("returns") or example.has("after"):
            example.complain("A call that raises has no returns or after.")
        raises = example.value["raises"]
        return stated | {"exception": {"type": raises} if isinstance(raises, str) else raises}
    pins = {0: example.value["returns"]} if example.has("returns") else {}
    for name, value in example.get("after", {}).items():
        if name in call.parameters:
            pins[call.parameters.index(name) + 1] = value
        else:
            example.at("after").at(name).complain(f"{name} is not one of the args.")
    _check_tags(example, list(pins.values()), is_argument=False)
    # With no reference to ask, a step or a call that is held to something else may return anything.
    is_held = stated or call.demands or call.checker or example.has("method")
    is_free = setting.reference is None and is_held
    if pins or is_free or example.has("then") or example.has("set"):
        stated["result"] = pins
    return stated


def _printed(node: YamlNode, setting: Setting) -> Stated:
    looked_at = node.has("prints") and not node.at("prints").has("any")
    return {"stdout": text_or_value(node.at("prints"), setting)} if looked_at else {}


def _answer(stated: Stated) -> str:
    result = [value for _, value in sorted(stated.get("result", {}).items())]
    others = {key: value for key, value in stated.items() if key != "result"}
    return dumps(
        result if result and not others else others | ({"result": result} if result else {})
    )


def _exception_types(nodes: Sequence[YamlNode]) -> list[str]:
    given = (node.value["raises"] for node in nodes if node.has("raises"))
    return list(dict.fromkeys(each if isinstance(each, str) else each["type"] for each in given))


def _check_tags(node: YamlNode, values: list[Any], is_argument: bool) -> None:
    for part in parts(values):
        tag = tag_of(part)
        if tag == OPAQUE or (tag == "$object" and "fields" not in part and not is_argument):
            node.complain(
                "An object is compared by its fields. Give {$object: NAME, fields: {...}}."
            )
        elif tag in (ANY, "$set", "$tuple", "$dict") and not isinstance(part[tag], list):
            node.complain(f"{tag} takes a list.")
        elif is_argument and tag in _ONLY_EXPECTED:
            node.warn(f"{tag} has no effect in an argument, which is passed as a mapping.")
        elif tag and tag not in (ANY, *_TAGS):
            node.warn(f"{tag} is no kind of value. For a key with a $, use $dict.")


def _arguments(example: YamlNode) -> dict[str, Any]:
    given = example.at("args").value or {}
    return given if isinstance(given, dict) else {str(n): value for n, value in enumerate(given, 1)}
