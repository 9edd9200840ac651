"""The files that a case puts in the working folder, and word lists."""

import codecs
import re

from grader.assignment.document import YamlNode
from grader.model.source import Files
from grader.model.text import decode


def read_files(node: YamlNode, base: Files) -> dict[str, str]:
    """`base` holds the assignment's own files, whose length `repeat` copies."""
    files = {}
    for name in node.value if node.sound else ():
        entry = node.at(name)
        if not check_name(entry, name):
            continue
        if entry.has("file"):
            files[name] = _content(entry.at("file").read_bytes())
        elif entry.has("words"):
            files[name] = "".join(f"{word}\n" for word in read_words(entry.at("words")))
        elif not entry.has("repeat"):
            files[name] = entry.value
        elif name in base:
            line, times = f"{entry.value['repeat']}\n", base[name].count("\n")
            files[name] = line * times if entry.has_room_for(len(line) * times) else ""
        else:
            entry.complain(f"repeat copies the length of {name}, so list that under the top files.")
    return files


def check_name(node: YamlNode, name: str) -> bool:
    if {"", ".", ".."} & set(name.split("/")) or re.search(r"[\\:\x00-\x1f]|[^/]{200}", name):
        node.complain(f"{name} is not a name inside the working folder.")
        return False
    return True


def read_words(node: YamlNode) -> list[str]:
    """From one list or several, however they were saved."""
    words: list[str] = []
    for each in node.items():
        lines = [line.strip().lower() for line in each.read_text().split("\n")]
        words += filter(None, lines)
        if odd := next((n for n, line in enumerate(lines, 1) if re.search(r"[\s,;\"]", line)), 0):
            each.complain(f"Line {odd} of {each.value} is not one word: {lines[odd - 1][:40]}")
        elif each.sound and not any(lines):
            each.complain(f"{each.value} has no words in it.")
    return words


def _content(data: bytes) -> str:
    is_binary = b"\0" in data and not data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    return data.decode("utf-8", "surrogateescape") if is_binary else decode(data)
