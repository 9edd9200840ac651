"""Swap, trace and edit a student's Python."""

import ast
import functools
from collections.abc import Collection

from grader.languages.experiments import SWAP, Definition, Editor, Experiments, Probe
from grader.languages.program import Program
from grader.languages.python import edits, tracing
from grader.languages.python.program import PythonProgram
from grader.languages.python.screening import Screen
from grader.languages.python.text import (
    DEFINITIONS,
    Text,
    first_line,
    is_remark,
    last_line,
    names_in,
)
from grader.model.diagnosis import Pointer
from grader.model.finding import Finding
from grader.model.source import Source

# Each shared definition of the student's passes through this. It gives way to the reference's, or
# takes its place among the reference's others.
_CHOOSER = """
def _choose(name):
    def chosen(own):
        if name not in {names!r}:
            globals()[name] = own
        return globals()[name]
    return chosen
"""


class PythonExperiments(Experiments):
    def __init__(self, grammar: str) -> None:
        super().__init__(grammar)
        self._read = functools.lru_cache(maxsize=16)(_read)
        self._kept = functools.cache(_without_running)

    def find_definitions(self, source: Source) -> dict[str, Definition]:
        found: dict[str, Definition] = {}
        for path, text in reversed(list(source.files.items())):
            read = self._read(text)
            for node in read.tree.body if read else ():
                is_function = isinstance(node, DEFINITIONS)
                span = first_line(node), last_line(node)
                definition = Definition(
                    path, *span, ast.dump(node), set(names_in(node)), is_function
                )
                targets = [*getattr(node, "targets", ()), getattr(node, "target", None)]
                names = [
                    name
                    for each in targets
                    if isinstance(each, ast.expr)
                    for name in names_in(each)
                ]
                if isinstance(node, DEFINITIONS) or not isinstance(node, ast.For):
                    found |= dict.fromkeys(
                        [node.name] if isinstance(node, DEFINITIONS) else names, definition
                    )
        return found

    def swapped(
        self, source: Source, reference: Source, names: Collection[str], shared: Collection[str]
    ) -> Source | None:
        solution, main = self._read(reference.text), self._read(source.text)
        if solution is None or main is None:
            return None
        own, theirs = self.definitions(source), self.definitions(reference)
        module = self._kept(solution) + _CHOOSER.format(names=sorted(names))
        added = {path: dict[int, str]() for path in source.files}
        for name in (each for each in shared if each in own and own[each].is_function):
            added[own[name].file][own[name].first] = f'@__import__("{SWAP}")._choose("{name}")'
        if missing := [name for name in names if name not in own]:
            ordinary = (
                n for n in main.tree.body if not is_remark(n) and "__future__" not in main.of(n)
            )
            line = next(map(first_line, ordinary), len(main.lines))
            before = added[source.main].get(line)
            imports = f"from {SWAP} import {', '.join(sorted(missing))}"
            added[source.main][line] = f"{imports}\n{before}" if before else imports
        files = {path: text for path, text in reference.files.items() if path != reference.main}
        for path, text in source.files.items():
            lines = enumerate(text.split("\n"), 1)
            files[path] = "\n".join(
                f"{added[path][n]}\n{x}" if n in added[path] else x for n, x in lines
            )
        is_whole = all(theirs[name].file == reference.main for name in names)
        return source._replace(files={**files, f"{SWAP}.py": module}) if is_whole else None

    def editor(
        self, program: Program, file: str, lines: Collection[int], material: Source | None
    ) -> Editor | None:
        assert isinstance(program, PythonProgram)
        text = self._read(program.source.text)
        if text is None or file != program.source.main:
            return None
        return Screen(
            program, text, edits.find(text, lines, material and self._read(material.text))
        )

    def trace(self, program: Program, probe: Probe, finding: Finding) -> list[Pointer]:
        assert isinstance(program, PythonProgram)
        source, text = program.source, self._read(program.source.text)
        is_of_a_value = probe.launch.call and finding.reason in tracing.OF_VALUES
        if text is None or not (is_of_a_value or finding.is_runaway):
            return []
        (seen,) = Screen(program, text).trace([probe])
        function = probe.launch.call.function if probe.launch.call else ""
        return [
            Pointer(source.place(source.main, line), "trace", idea, names)
            for line, idea, names in tracing.remarks(text, function, seen, finding)
            if 0 < line <= len(text.lines)
        ]


def _without_running(program: Text) -> str:
    """Its definitions, and only those globals that they need. Others may play the program."""
    body = program.tree.body
    defining = (*DEFINITIONS, ast.Import, ast.ImportFrom)
    kept: list[ast.stmt] = [node for node in body if isinstance(node, defining)]
    needed = {name for node in kept for name in names_in(node)}
    for node in reversed(body):
        targets = [*getattr(node, "targets", ()), getattr(node, "target", node)]
        if not isinstance(node, ast.Assign | ast.AnnAssign) or "input" in names_in(node):
            continue
        if any(isinstance(each, ast.expr) and needed & {*names_in(each)} for each in targets):
            kept.append(node)
            needed.update(names_in(node))
    return "".join(f"{ast.unparse(node)}\n" for node in body if node in kept)


def _read(text: str) -> Text | None:
    """None for a helper file that is not valid, and so never runs."""
    try:
        return Text(text)
    except (SyntaxError, ValueError, RecursionError):
        return None
