"""An author's test file to one check for each of its tests."""

import ast
import os
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from grader.assignment.code_reader import python_files
from grader.assignment.document import YamlNode
from grader.assignment.setting import Setting
from grader.model.assignment import VISIBILITIES, Limits
from grader.model.checks import Suite
from grader.model.errors import GraderError
from grader.model.source import Files

_MOST_NAME = 200
# Tests were written with no limit in mind, and one may make any number of calls.
_TEST_SECONDS = 10


class Test(NamedTuple):
    name: str
    check: Suite
    visibility: str
    # As gradescope-utils' decorators give them.
    weight: float | None
    number: str


def read_suite(node: YamlNode, setting: Setting, data: Files, visibility: str) -> list[Test]:
    """`visibility` is the entry's own. A test's decorator can only hide it further."""
    setting.need_key(node, "suite")
    if not node.sound or (setting.reference and not setting.reference.main):
        # It could not be read, and that has been said.
        return []
    files = _files(node, setting)
    if not node.sound:
        return []
    try:
        suites = setting.descriptor.suite_module()
        found = suites.collect(setting.language, setting.wanted, setting.reference, files, data)
    except GraderError as error:
        node.complain(str(error))
        return []
    for test in found:
        if test["visibility"] not in (None, *VISIBILITIES):
            node.complain(f"{test['id']} has the unknown visibility {test['visibility']}.")
            return []
        test["visibility"] = max(
            visibility, test["visibility"] or visibility, key=VISIBILITIES.index
        )
    if not found:
        node.complain(f"{node.value} holds no test that would be run.")
    keys = {}
    for shown in {test["visibility"] for test in found}:
        keys[shown] = f"{len(node.author_files.suites)} {shown}"
        node.author_files.suites[keys[shown]] = _as_shown(files, found, shown)
    return [
        Test(
            name,
            Suite(node.path.name, t["id"], keys[t["visibility"]], t["instead"] or ""),
            t["visibility"],
            t["weight"],
            t["number"] or "",
        )
        for name, t in zip(_names(found), found, strict=True)
    ]


def _files(node: YamlNode, setting: Setting) -> Files:
    """The suite first. An author's Python comes with what it imports."""
    if not node.value.lower().endswith(tuple(setting.descriptor.suffixes)):
        node.complain(
            f"A suite for {setting.descriptor.title} is a {setting.descriptor.suffixes[0]} file."
        )
        return {}
    if node.path.suffix != ".py":
        return {node.path.name: node.read_text()}
    theirs = {setting.wanted.file, *(setting.reference.files if setting.reference else ())}
    files = python_files(node, without=theirs)
    conftest = node._replace(value=os.path.join(os.path.dirname(node.value), "conftest.py"))
    node.author_files.watch(conftest.path)
    return files | (python_files(conftest, without=theirs) if conftest.path.is_file() else {})


def limits_of_tests(limits: Limits, given: Collection[str]) -> Limits:
    """Longer than usual, unless the author has set a time."""
    usual = Limits()
    is_usual = (limits.cpu_seconds, limits.wall_seconds) == (usual.cpu_seconds, usual.wall_seconds)
    if not is_usual or "cpu_seconds" in given or "wall_seconds" in given:
        return limits
    return limits._replace(cpu_seconds=_TEST_SECONDS, wall_seconds=1.5 * _TEST_SECONDS)


def _names(tests: Sequence[Mapping[str, Any]]) -> Iterator[str]:
    """The shortest that tells each from the others. gradescope-utils uses the docstring."""
    ids = [" ".join(test["id"].partition("::")[2].split()) for test in tests]
    short = [
        test["title"] if test["weight"] is not None and test["title"] else each.split("::", 1)[-1]
        for test, each in zip(tests, ids, strict=True)
    ]
    short = [test.get("name", name) for test, name in zip(tests, short, strict=True)]
    for number, (name, whole) in enumerate(zip(short, ids, strict=True), 1):
        name = name if short.count(name) == 1 else whole.replace("::", ".")
        yield name if len(name) <= _MOST_NAME else f"{name[: _MOST_NAME - 10]}... {number}"


def _as_shown(files: Files, tests: Sequence[Mapping[str, Any]], shown: str) -> dict[str, str]:
    """Without the tests that students get to see later than `shown`."""
    sooner = VISIBILITIES[: VISIBILITIES.index(shown) + 1]
    kept = {(test["file"], test["line"]) for test in tests if test["visibility"] in sooner}
    hidden = {(test["file"], test["line"]) for test in tests} - kept
    return {
        name: _without(text, {line for file, line in hidden if file == name})
        for name, text in files.items()
    }


def _without(text: str, starts: Collection[int]) -> str:
    """The other lines keep their numbers."""
    lines = text.split("\n")
    for node in ast.walk(ast.parse(text)) if starts else ():
        if isinstance(node, ast.FunctionDef | ast.AsyncFunctionDef):
            first = min(each.lineno for each in (node, *node.decorator_list))
            if first in starts or node.lineno in starts:
                last, indent = node.end_lineno or first, lines[node.lineno - 1][: node.col_offset]
                lines[first - 1 : last] = [f"{indent}pass", *[""] * (last - first)]
    return "\n".join(lines)
