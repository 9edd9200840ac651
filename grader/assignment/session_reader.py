"""A `session` list to its record."""

from grader.assignment.call_reader import read_call
from grader.assignment.demand_reader import read_demands
from grader.assignment.document import YamlNode
from grader.assignment.setting import Setting
from grader.model.checks import Expect, Session, Turn

_FIRST, _LAST = ("call", "arguments"), ("end", "wait")


def read_session(node: YamlNode, setting: Setting) -> Session:
    session, turns = Session(()), [Turn(None)]
    for number, step in enumerate(node.items()):
        action = step.one_key_of("send", "expect", "line", "forbid", "end_input", *_FIRST, *_LAST)
        demands, last = read_demands(step, "step", setting), turns[-1]
        if session.then or (action in _FIRST and number):
            step.complain(
                "call can only be the first step, and end only the last. "
                "The same goes for arguments and wait."
            )
        elif step.has("optional") and action != "expect":
            step.complain("optional goes with expect.")
        elif demands and action != "end":
            step.complain("What the program leaves behind is checked in the step end: true.")
        elif action in ("send", "end_input"):
            if last.ends_input:
                step.complain("Nothing can be typed after end_input.")
            turns.append(Turn(step.get("send", None), ends_input=action == "end_input"))
        elif action == "expect":
            expect = Expect(step.value["expect"], step.get("optional", False))
            turns[-1] = last._replace(expect=[*last.expect, expect])
        elif action == "line":
            turns[-1] = last._replace(lines=[*(last.lines or ()), step.value["line"]])
        elif action == "forbid":
            turns = [turn._replace(forbid=[*turn.forbid, step.value[action]]) for turn in turns]
        elif action == "call":
            session = _with_call(session, step.at("call"), setting)
        elif action == "arguments":
            session = session._replace(arguments=step.value["arguments"])
        elif action:
            session = session._replace(then="ends" if action == "end" else "waits", demands=demands)
    if any(turn.lines for turn in turns):
        if any(turn.expect for turn in turns):
            node.complain("Use line, which holds all of the output, or expect, and not both.")
        turns = [turn._replace(lines=turn.lines or []) for turn in turns]
    session = session._replace(turns=turns)
    if not session.is_stated and setting.reference is None:
        if session.then == "waits" or session.demands:
            return session._replace(is_complete=True)
        setting.need_reference(node, "an expect step")
    return session


def _with_call(session: Session, node: YamlNode, setting: Setting) -> Session:
    dialogue_only = node.get("dialogue_only", False)
    if dialogue_only and node.has("returns"):
        node.at("returns").warn("returns has no effect beside dialogue_only.")
    if dialogue_only and setting.reference is None:
        node = node._replace(value={"returns": None, **node.value})
    return session._replace(call=read_call(node, setting), dialogue_only=dialogue_only)
