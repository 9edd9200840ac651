"""Code that calls a C function. It describes each declared type to calls.h, which does the rest."""

import json
import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from grader.languages.c.declarations import Declarations, Shape, Signature
from grader.languages.compiled import OURS
from grader.languages.native.harness import Stub, opening
from grader.model.checks import Call
from grader.model.source import Source

_SHARED_END = "/* The rest is compiled apart"
_LETTER = re.compile(r"char|int8_t")


def stub(call: Call, function: Signature, declared: Declarations, unit: str) -> Stub | None:
    """None if the function cannot take these arguments."""
    shapes = [_as_passed(shape) for _, shape in function.parameters]
    rows = json.loads(f"[{call.inputs.replace(chr(10), ',')}]")
    if not all(_all_fit(row, shapes, declared) and len(row) == len(shapes) for row in rows):
        return None
    names = [f"grader_{number}" for number in range(len(shapes))]
    types = _Types(
        declared, {old: new for (old, _), new in zip(function.parameters, names, strict=True)}
    )
    lines = []
    for name, shape in zip(names, shapes, strict=True):
        lines.append(f"{'void *' if shape.kind == 'pointer' else shape.text} {name};")
        lines.append(f"const struct grader_type *{name}_type = {types.of(shape)};")
        lines.append(f"grader_take({name}_type, &{name});")
    made, length = f"{call.function}({', '.join(names)})", _length(call, names)
    lines.append("grader_begin();")
    if function.returns.kind == "void":
        lines.append(f"{made}; grader_result(0, 0, 0);")
    else:
        lines.append(f"__typeof__({made}) grader_value = {made};")
        lines.append(f"grader_result({types.of(function.returns)}, &grader_value, {length});")
    lines += [f"grader_after({n}_type, &{n}, {length});" for n in names if call.in_place]
    return Stub(call.function, "\n".join(lines), unit, tuple(types.definitions))


def additions(stubs: Sequence[Stub], program: Source, units: Sequence[str]) -> dict[str, str]:
    runtime = Path(__file__).with_name("calls.h").read_text(encoding="utf-8")
    start, added = opening(program) + runtime.partition(_SHARED_END)[0], {}
    for unit in dict.fromkeys(stub.unit for stub in stubs):
        own = {number: stub for number, stub in enumerate(stubs) if stub.unit == unit}
        definitions = dict.fromkeys(line for stub in own.values() for line in stub.definitions)
        cases = (
            f"if (grader_is_chosen({number})) while (grader_next()) {{\n{stub.code}\n}}"
            for number, stub in own.items()
        )
        caller = "__attribute__((constructor)) static void grader_start(void) {"
        added[unit] = "\n".join([start, *definitions, caller, *cases, "}\n"])
    return {**added, f"{OURS}/calls.h": runtime}


def _length(call: Call, names: Sequence[str]) -> str:
    if isinstance(call.length, str):
        name = names[list(call.parameters).index(call.length)]
        return f"grader_count({name}_type, &{name})"
    return "-1" if call.length is None else str(call.length)


def _as_passed(shape: Shape) -> Shape:
    """An array parameter is a pointer. Its size still says how much room it needs."""
    return shape._replace(kind="pointer") if shape.kind == "array" else shape


def _all_fit(values: Sequence[Any], shapes: Sequence[Shape], declared: Declarations) -> bool:
    return all(_fits(*pair, declared) for pair in zip(values, shapes, strict=False))


def _fits(value: Any, shape: Shape, declared: Declarations) -> bool:
    if shape.kind == "number":
        is_letter = isinstance(value, str) and len(value.encode(errors="replace")) == 1
        return is_letter or isinstance(value, int | float)
    if shape.kind == "struct":
        fields = dict(declared.fields(shape) or ())
        if isinstance(value, dict) and value.keys() <= fields.keys():
            return all(_fits(item, fields[name], declared) for name, item in value.items())
        return False
    if shape.inner is None:
        return False
    if isinstance(value, str) and shape.inner.kind == "number":
        return bool(_LETTER.search(shape.inner.text))
    if isinstance(value, list):
        return all(_fits(item, shape.inner, declared) for item in value)
    return shape.kind == "pointer" and (value is None or _fits(value, shape.inner, declared))


class _Types:
    """Writes each type as an expression. A struct is defined once, since it may point at itself."""

    def __init__(self, declared: Declarations, renamed: Mapping[str, str]) -> None:
        self._declared, self._renamed = declared, renamed
        self._seen: set[str] = set()
        self.definitions: list[str] = []

    def of(self, shape: Shape, in_struct: bool = False) -> str:
        if shape.kind == "number":
            return f"GRADER_NUMBER({shape.text})"
        if shape.kind == "struct":
            return self._struct(shape)
        if shape.inner is None:
            return "GRADER_TYPE('?', 1, 0, 0)"
        inner = self.of(shape.inner, in_struct)
        # The size of an array may be an earlier parameter.
        renamed = {} if in_struct else self._renamed
        count = re.sub(r"\w+", lambda word: renamed.get(word[0], word[0]), shape.text) or "0"
        if shape.kind == "array":
            return f"GRADER_TYPE('a', 0, {count}, {inner})"
        kind = "k" if shape.inner.is_const else "p"
        return f"GRADER_TYPE('{kind}', sizeof(void *), {count}, {inner})"

    def _struct(self, shape: Shape) -> str:
        name, fields = f"grader_{shape.text.replace(' ', '_')}", self._declared.fields(shape)
        if fields is None:
            return "GRADER_TYPE('?', 1, 0, 0)"
        if name not in self._seen:
            self._seen.add(name)
            self.definitions.append(f"static const struct grader_type {name};")
            members = ", ".join(
                f"{{'m', __builtin_offsetof({shape.text}, {field}), 0, "
                f'{self.of(inner, in_struct=True)}, "{field}"}}'
                for field, inner in fields
            )
            self.definitions.append(
                f"static const struct grader_type {name} = {{'s', sizeof({shape.text}), "
                f"{len(fields)}, (const struct grader_type[]){{{members}}}}};"
            )
        return f"&{name}"
