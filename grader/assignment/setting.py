"""What the reader of a check must know of the assignment around it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from grader.assignment.document import YamlNode
from grader.languages.descriptor import Descriptor
from grader.languages.table import LANGUAGES
from grader.model.assignment import Language, Wanted
from grader.model.checks import LEAKS, Faulty, Sanitize
from grader.model.source import Source
from grader.model.text import listed, suggestion


class Setting(NamedTuple):
    language: Language
    wanted: Wanted
    reference: Source | None
    mistakes: Sequence[Faulty] = ()
    # Whether the check compares exact bytes, so that its files are read as they are.
    exact: bool = False

    @property
    def descriptor(self) -> Descriptor:
        return LANGUAGES[self.language.name]

    def need_reference(self, node: YamlNode, what: str) -> None:
        if self.reference is None:
            node.complain(f"Give {what}, or name a reference at the top to supply it.")

    def need_key(self, node: YamlNode, key: str) -> None:
        """For a key that only some languages can honour."""
        if key not in self.descriptor.keys:
            able = listed([name for name, each in LANGUAGES.items() if key in each.keys])
            node.complain(f"{key} is only for {able}, and not for {self.descriptor.title}.")

    def need_arguments(self, node: YamlNode, values: Iterable[object]) -> None:
        """Not every language can be passed every value."""
        if refusal := next(filter(None, map(self.descriptor.refuses_argument, values)), ""):
            node.complain(refusal)

    def read_case_text(self, node: YamlNode) -> str:
        """Of the file that `node` names, which is an input or an expected output."""
        if self.exact:
            return node.read_bytes().decode(errors="surrogateescape")
        return node.read_text()

    def read_sanitize(self, node: YamlNode) -> Sanitize:
        if node.value == LEAKS:
            self.need_key(node, "leaks")
        asked: Sanitize = node.value or False
        return asked

    def need_functions(self, node: YamlNode, names: Sequence[str]) -> None:
        """A rule about a misspelt function would pass every program."""
        if self.reference is None or not self.reference.text or not names:
            return
        texts = [*self.reference.files.values(), *self.language.files.values()]
        words = set(re.findall(r"\w+", "\n".join(texts)))
        for name in names:
            if not words.issuperset(re.findall(r"\w+", name)):
                fix = suggestion(name, words, "Add it, or correct the name.")
                node.complain(f"The reference has no function {name}. {fix}")
