"""YAML without its traps: whatever could be read in two ways is refused, with its line."""

import json
import re
from collections.abc import Callable
from typing import Any

import yaml

Where = tuple[str | int, ...]
_MOST_DEPTH = 40
_MOST_VALUES = 100_000
_MOST_CHARACTERS = 16_000_000
_JSON_SCALAR = re.compile(r"true|false|null|-?(0|[1-9]\d{0,30})(\.\d{1,30})?", re.ASCII)
_TEXT = "tag:yaml.org,2002:str"
_TIME = "tag:yaml.org,2002:timestamp"
_QUOTE = "Put the text in double quotes."


class _TooLargeError(Exception):
    pass


class StrictYaml:
    """`data` is plain JSON data, and `lines` says where each part of it stands."""

    def __init__(
        self, text: str, complain: Callable[[int, Where, str], None], has_times: bool = False
    ) -> None:
        """With `has_times`, a date or a time needs no quotes, and is kept as text."""
        self._text_tags = (_TEXT, _TIME) if has_times else (_TEXT,)
        self._text, self._complain = text, complain
        self._values = self._characters = 0
        self.lines: dict[Where, int] = {}
        self.data: Any = None
        try:
            root = yaml.compose(text, yaml.SafeLoader)
            self.data = {} if root is None else self._read(root, ())
        except yaml.MarkedYAMLError as error:
            complain(*self._syntax_error(error))
        except yaml.reader.ReaderError as error:
            line = text.count("\n", 0, error.position) + 1
            complain(line, (), f"The character U+{error.character:04X} is not allowed. Delete it.")
        except (ValueError, OverflowError):
            complain(1, (), "A backslash escape names no character. Write \\\\ for a backslash.")
        except (RecursionError, _TooLargeError):
            limits = f"{_MOST_DEPTH} levels deep, or holds over {_MOST_VALUES:,} values"
            complain(1, (), f"With its aliases written out, the file is over {limits}.")

    def _syntax_error(self, error: yaml.MarkedYAMLError) -> tuple[int, Where, str]:
        mark = error.problem_mark or error.context_mark
        fix = "Check the indentation, and put text that holds : # ? * or [ in double quotes."
        if "\\t" in str(error.problem):
            fix = "Indent with spaces, not tabs."
        elif "escape" in str(error.problem):
            fix = "Use single quotes around text that holds a backslash."
        opened = error.context_mark and error.context_mark.line + 1
        context = f" ({error.context}, from line {opened})" if opened else ""
        return mark.line + 1 if mark else 1, (), f"Not valid YAML: {error.problem}{context}. {fix}"

    def _read(self, node: yaml.Node, where: Where) -> Any:
        self._values += 1
        if len(where) > _MOST_DEPTH or self._values > _MOST_VALUES:
            raise _TooLargeError
        self.lines.setdefault(where, node.start_mark.line + 1)
        if self._text[node.start_mark.index : node.start_mark.index + 1] == "!":
            return self._refuse(node, where, f"YAML takes what starts with ! for a tag. {_QUOTE}")
        if isinstance(node, yaml.SequenceNode):
            return self._list(node, where)
        if isinstance(node, yaml.MappingNode):
            return self._mapping(node, where)
        assert isinstance(node, yaml.ScalarNode)
        return self._scalar(node, where)

    def _list(self, node: yaml.SequenceNode, where: Where) -> list[Any]:
        items = [self._read(item, (*where, i)) for i, item in enumerate(node.value)]
        if {type(item) for item in items} == {str, bool}:
            self._refuse(node, where, f"Among these words, true or false is not text. {_QUOTE}")
        return items

    def _mapping(self, node: yaml.MappingNode, where: Where) -> dict[str, Any] | None:
        written = self._text[node.start_mark.index : node.end_mark.index]
        if node.flow_style and "{" not in written.partition(":")[0]:
            self._refuse(node, where, f"YAML takes {written.strip()} for a mapping. {_QUOTE}")
            return None
        mapping: dict[str, Any] = {}
        for key, value in node.value:
            if not isinstance(key, yaml.ScalarNode) or key.value in ("", "<<"):
                self._refuse(key, where, f"This cannot be a key. {_QUOTE}")
                continue
            inner = (*where, key.value)
            if key.value in mapping:
                first = self.lines[inner]
                message = f"The key {key.value} is already on line {first}. Keep one of the two."
                self._refuse(key, inner, message)
            else:
                self.lines[inner] = key.start_mark.line + 1
                mapping[key.value] = self._read(value, inner)
        return mapping

    def _scalar(self, node: yaml.ScalarNode, where: Where) -> Any:
        text = node.value
        self._characters += len(text)
        if self._characters > _MOST_CHARACTERS:
            raise _TooLargeError
        if re.search("[\0\ud800-\udfff]", text):
            return self._refuse(node, where, "An escape here names no usable character.")
        if node.style or node.tag in self._text_tags:
            return text
        if _JSON_SCALAR.fullmatch(text):
            return json.loads(text)
        if not text:
            message = 'The value is missing. Write "" for empty text, and quote text that has a #.'
            return self._refuse(node, where, message)
        return self._refuse(
            node,
            where,
            f'YAML would not read {text} as it is written. Write "{text}" for text; or else '
            "true, false, null or a plain number.",
        )

    def _refuse(self, node: yaml.Node, where: Where, message: str) -> None:
        self._complain(node.start_mark.line + 1, where, message)
