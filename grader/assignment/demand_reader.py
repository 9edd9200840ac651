"""The keys that demand something of a channel. The schema names each one's matcher and channel."""

from typing import Any

from grader.assignment import validation
from grader.assignment.data_files import check_name
from grader.assignment.document import YamlNode
from grader.assignment.setting import Setting
from grader.model.checks import Demand


def read_demands(holder: YamlNode, definition: str, setting: Setting) -> list[Demand]:
    """`definition` is the part of the schema that describes `holder`."""
    demands = []
    for key, entry in validation.keys_of(definition).items():
        node = holder.at(key)
        if "x-matcher" in entry and node.sound:
            channel = entry["x-channel"]
            matcher = "anything" if node.has("any") else entry["x-matcher"]
            expected = _files(node, setting) if channel == "files" else text_or_value(node, setting)
            demands.append(Demand(matcher, channel, expected))
    return demands


def text_or_value(node: YamlNode, setting: Setting) -> Any:
    """None where the reference is to supply it."""
    if node.has("reference"):
        setting.need_reference(node, "the text")
        return None
    return setting.read_case_text(node.at("file")) if node.has("file") else node.value


def _files(node: YamlNode, setting: Setting) -> dict[str, Any]:
    if not isinstance(node.value, dict):
        setting.need_reference(node, "each file with its text")
        return {each.value: None for each in node.items() if check_name(each, each.value)}
    names = [name for name in node.value if check_name(node.at(name), name)]
    return {name: text_or_value(node.at(name), setting) for name in names}
