"""Swap, look into and edit a student's C or C++."""

from collections.abc import Collection, Iterator

from tree_sitter import Node

from grader.execution.records import Job
from grader.languages.experiments import SWAP, Editor, Probe
from grader.languages.native import edits
from grader.languages.native.program import NativeProgram
from grader.languages.native.schemata import Schemata
from grader.languages.native.syntax import (
    NAMED_TYPES,
    declarator_of,
    declared_name,
    declares,
    parameter_list,
)
from grader.languages.program import Program
from grader.languages.tree_experiments import TreeExperiments
from grader.languages.trees import field_text
from grader.model.checks import LOCATE
from grader.model.diagnosis import Pointer
from grader.model.finding import Finding, Reason
from grader.model.source import Source


class NativeExperiments(TreeExperiments):
    is_trace_slow = True

    def named_nodes(self, root: Node) -> Iterator[tuple[str, Node]]:
        for node in root.named_children:
            if node.type in ("preproc_def", "preproc_function_def"):
                yield field_text(node, "name"), node
            elif node.type == "function_definition" or not declarator_of(
                node, "function_declarator"
            ):
                kind = node.child_by_field_name("type")
                has_type = kind and kind.type in NAMED_TYPES and kind.child_by_field_name("body")
                names = [*declares(node), *(declares(kind) if kind and has_type else ())]
                yield from ((name, node) for name in names if name)

    def parameters(self, function: Node) -> list[str]:
        listed = parameter_list(function)
        return list(filter(None, map(declared_name, listed.named_children if listed else ())))

    def swapped(
        self, source: Source, reference: Source, names: Collection[str], shared: Collection[str]
    ) -> Source | None:
        own = self.definitions(source)
        homes = {own[name].file for name in names if name in own}
        if not own.keys() >= set(names) or len(homes) != 1:
            return None
        (home,), calls = homes, {name: f"return {SWAP}_{name}({{}});" for name in names}
        lines = self.handing_over(source.files[home], calls).split("\n")
        lines.insert(min(own[name].first for name in names) - 1, f'#include "{SWAP}.h"')
        theirs = [name for name, _ in self.named_nodes(self.parse(reference.text))]
        added = {home: "\n".join(lines), f"{SWAP}.h": self.renamed(reference.text, theirs)}
        return source._replace(files={**source.files, **added})

    def editor(
        self, program: Program, file: str, lines: Collection[int], material: Source | None
    ) -> Editor | None:
        assert isinstance(program, NativeProgram)
        text = program.source.files[file]
        sites = edits.find(text, self.parse(text), lines, material and self.parse(material.text))
        return Schemata(program, file, sites)

    def trace(self, program: Program, probe: Probe, finding: Finding) -> list[Pointer]:
        """A wrong answer may come of undefined behaviour that happened not to crash."""
        if finding.places or finding.is_runaway:
            return []
        job = probe.job(program, probe.launch._replace(sanitize=LOCATE))
        found = program.crash(program.sandbox.run(job)) if isinstance(job, Job) else None
        if found is None or found.reason is not Reason.UNDEFINED_BEHAVIOUR:
            return []
        return [Pointer(place, "crash", "undefined") for place in found.places]
