"""A folder of inputs and their expected outputs, as most courses already have."""

import os
import re
from pathlib import PurePath

from grader.assignment.document import YamlNode
from grader.assignment.setting import Setting
from grader.model.checks import Demand, Io

# The name of an input, and of its possible outputs.
_NAMINGS = (
    (r"(.*)\.in", (r"\1.out", r"\1.ans", r"\1.expected")),
    (r"(.*)\.in\.txt", (r"\1.out.txt",)),
    (r"(.*)input(.*)", (r"\1output\2", r"\1expected\2")),
    (r"(|.*[-_\d])in([-_]?\d*\.txt)", (r"\1out\2",)),
)
_OUTPUT = re.compile(
    r".*\.(out|ans|expected|out\.txt)|.*(output|expected).*|(|.*[-_\d])out[-_]?\d*\.txt"
)


def read_pairs(node: YamlNode, setting: Setting) -> dict[str, Io]:
    """By the name of the input file. An input with no output takes it from the reference."""
    if not os.path.isdir(node.path):
        node.complain(f"There is no folder {node.path}. Paths start at the YAML file's folder.")
        return {}
    listed = [name for name in node.author_files.list(node.path) if not re.match(r"\.|.*~$", name)]
    files = [name for name in listed if not os.path.isdir(node.path / name)]
    names = {name.lower(): name for name in sorted(files, key=_natural_order)}
    unpaired = set(filter(_OUTPUT.fullmatch, names))

    def read(name: str) -> str:
        return setting.read_case_text(node._replace(value=os.path.join(node.value, names[name])))

    pairs = {}
    for name in names:
        outputs = _outputs(name)
        if not outputs or (_OUTPUT.fullmatch(name) and not name.endswith((".in", ".in.txt"))):
            continue
        output = next((each for each in outputs if each in names), None)
        unpaired -= {name, output}
        if output is None and setting.reference is None:
            node.complain(f"{names[name]} has no {outputs[0]}, and there is no reference.")
        expected = Demand("text", "stdout", read(output) if output else None)
        pairs[names[name]] = Io(read(name), [expected])
    for name in unpaired:
        node.complain(f"{names[name]} in {node.value} has no input file to go with it.")
    if not pairs:
        node.complain(f"{node.value} has no pairs such as 1.in and 1.out, or input1 and output1.")
    return pairs


def folder_name(node: YamlNode) -> str:
    """As it is written, so that part1/tests and part2/tests differ, unless it leads elsewhere."""
    written = PurePath(node.value)
    inside = written.parts and not written.is_absolute() and ".." not in written.parts
    return written.as_posix() if inside else node.path.name


def _outputs(name: str) -> list[str]:
    for pattern, outputs in _NAMINGS:
        if found := re.fullmatch(pattern, name):
            return [found.expand(output) for output in outputs]
    return []


def _natural_order(name: str) -> str:
    return re.sub(r"\d+", lambda number: number[0].zfill(20), name)
