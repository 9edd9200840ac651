"""What C, C++ and Java share of a swap: the student's function hands over to the reference's."""

import functools
import re
from collections.abc import Collection, Iterator

from tree_sitter import Node

from grader.languages import trees
from grader.languages.experiments import SWAP, Definition, Experiments
from grader.model.source import Source

_NAMES = ("identifier", "type_identifier")


class TreeExperiments(Experiments):
    def __init__(self, grammar: str) -> None:
        super().__init__(grammar)
        # One byte for each character, so that positions in the tree are those in the text.
        self.parse = functools.lru_cache(maxsize=16)(
            lambda text: trees.parse(grammar, text.encode("ascii", "replace"))
        )

    def named_nodes(self, root: Node) -> Iterator[tuple[str, Node]]:
        """Each definition, with the name that it gives."""
        raise NotImplementedError

    def parameters(self, function: Node) -> list[str]:
        raise NotImplementedError

    def find_definitions(self, source: Source) -> dict[str, Definition]:
        found = {}
        for path, text in reversed(list(source.files.items())):
            for name, node in self.named_nodes(self.parse(text)):
                words = re.findall(r"\w+|\S", text[node.start_byte : node.end_byte])
                span = node.start_point[0] + 1, node.end_point[0] + 1
                is_function = node.child_by_field_name("parameters") or "function" in node.type
                found[name] = Definition(
                    path, *span, " ".join(words), set(words), bool(is_function)
                )
        return found

    def renamed(self, text: str, names: Collection[str]) -> str:
        nodes = (node for node in trees.walk(self.parse(text)) if node.type in _NAMES)
        for start in sorted(
            (n.start_byte for n in nodes if trees.text_of(n) in names), reverse=True
        ):
            text = f"{text[:start]}{SWAP}_{text[start:]}"
        return text

    def handing_over(self, text: str, statements: dict[str, str]) -> str:
        """Each function that is named starts with its statement. {} is its arguments."""
        for name, node in sorted(
            self.named_nodes(self.parse(text)), key=lambda p: -p[1].start_byte
        ):
            if name in statements and (body := node.child_by_field_name("body")):
                at = body.start_byte + 1
                call = statements[name].format(", ".join(self.parameters(node)))
                text = f"{text[:at]}/*{SWAP}*/{call}/**/{text[at:]}"
        return text
