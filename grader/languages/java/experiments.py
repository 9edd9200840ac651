"""Swap a student's static methods for the reference's."""

import re
from collections.abc import Collection, Iterator

from tree_sitter import Node

from grader.languages.experiments import SWAP
from grader.languages.java import sources
from grader.languages.tree_experiments import TreeExperiments
from grader.languages.trees import field_text, walk
from grader.model.source import Source


class JavaExperiments(TreeExperiments):
    def named_nodes(self, root: Node) -> Iterator[tuple[str, Node]]:
        for node in walk(root):
            if node.type == "method_declaration":
                yield field_text(node, "name"), node

    def parameters(self, function: Node) -> list[str]:
        listed = function.child_by_field_name("parameters")
        return [field_text(each, "name") for each in listed.named_children] if listed else []

    def swapped(
        self, source: Source, reference: Source, names: Collection[str], shared: Collection[str]
    ) -> Source | None:
        own, theirs = self.definitions(source), self.definitions(reference)
        types = sources.types(reference.text)
        if len(reference.files) > 1 or not types or not own.keys() >= set(names):
            return None
        # Without `if`, javac would refuse what follows as unreachable.
        returns = {
            n: "{}; return;" if "void" in theirs[n].text.partition("(")[0] else "return {};"
            for n in names
        }
        owner = f"{SWAP}_{sources.start_class(reference.main, reference.text).rpartition('.')[2]}"
        calls = {n: "if (true) {{" + returns[n].format(f"{owner}.{n}({{}})") + "}}" for n in names}
        text = re.sub(
            r"\bprivate\b|\bpublic(?=\s+(final\s+)?class)|^\s*package .*;",
            "",
            self.renamed(reference.text, types),
        )
        files = {path: self.handing_over(each, calls) for path, each in source.files.items()}
        added = sources.in_package(text, sources.package_of(source.text))
        return source._replace(files={**files, f"{SWAP}.java": added})
