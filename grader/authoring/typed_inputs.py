"""Inputs for a parameter of a declared type: one plain value, or a draw as YAML."""

import re

_TEXTS = ("str", "string", "String", "char*")
_TRUTHS = ("bool", "boolean")
_DECIMALS = ("float", "double")
PLAIN: dict[str, object] = {
    **dict.fromkeys(("int", "long", "size_t"), 3),
    **dict.fromkeys(_DECIMALS, 2.5),
    **dict.fromkeys(_TRUTHS, True),
    **dict.fromkeys(_TEXTS, "hello"),
    **dict.fromkeys(("int[]", "list[int]"), (3, 1, 2)),
    "list[str]": ("b", "a"),
}
_SEQUENCES = r"(?:typing\.)?(?:list|List|ArrayList|Sequence|vector)[\[<](.+)[\]>]"


def draw(kind: str, is_wide: bool) -> str | None:
    """`is_wide` allows what is negative, zero or empty."""
    kind, least = kind.replace(" ", ""), 0 if is_wide else 1
    if inner := re.fullmatch(_SEQUENCES, kind) or re.fullmatch(r"(.+)\[\]", kind):
        item = draw(inner[1], is_wide)
        return item and f"{{list: {item}, count: [{least}, 6]}}"
    if inner := re.fullmatch(r"(?:typing\.)?[Tt]uple\[([\w,]+)\]", kind):
        parts = [draw(each, is_wide) for each in inner[1].split(",")]
        return f"{{tuple: [{', '.join(filter(None, parts))}]}}" if all(parts) else None
    low = -20 if is_wide else 1
    text = f'{{text: {{letters: "abcE 1", length: [{least}, 8]}}}}'
    return {
        **dict.fromkeys(("int", "long", "Integer"), f"{{integer: [{low}, 20]}}"),
        "size_t": f"{{integer: [{least}, 20]}}",
        **dict.fromkeys(_TRUTHS, "{one_of: [true, false]}"),
        **dict.fromkeys(_DECIMALS, f"{{decimal: [{low}, 20]}}"),
        **dict.fromkeys(_TEXTS, text),
    }.get(kind)
