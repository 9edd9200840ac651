"""A program stated as a few replacements in another."""

from grader.assignment.document import YamlNode
from grader.model.source import Source


def apply_edits(source: Source, edits: YamlNode) -> Source:
    text = source.text
    for edit in edits.items():
        old = edit.value["replace"]
        times = text.count(old)
        if times == 0:
            edit.complain(f"The text to replace is not in {source.main}. Copy it exactly.")
        elif times > 1 and not edit.get("all", False):
            edit.complain(
                f"The text to replace stands {times} times. Give more of it, or all: true."
            )
        else:
            text = text.replace(old, edit.value["with"])
    return source.with_text(text)
