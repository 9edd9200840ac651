"""Text as it arrives from files and programs, and as it may be shown."""

import codecs
import os
import re
import shlex
from collections.abc import Iterable, Mapping, Sequence

_BOMS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_VARIATION_SELECTORS = "\ufe0e\ufe0f"


def decode(data: bytes) -> str:
    """The text of a file, however an editor saved it, with LF line ends."""
    encoding = next((name for bom, name in _BOMS if data.startswith(bom)), None)
    if encoding is None and b"\0" in data[:2] and data.count(0) * 3 > len(data):
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    try:
        text = data.decode(encoding or "utf-8")
    except UnicodeDecodeError:
        text = data.decode(encoding or "cp1252", "replace")
    return re.sub(r"\r\r\n|\r\n?", "\n", text).lstrip("\ufeff").removesuffix("\x1a")


def encode(text: str) -> bytes:
    """The bytes of a file. Binary data files travel as text with escaped surrogates."""
    return text.encode("utf-8", "surrogateescape")


def encode_files(files: Mapping[str, str]) -> dict[str, bytes]:
    return {name: encode(text) for name, text in files.items()}


def printable(text: str) -> str:
    """One line that cannot drive a terminal, with invisible characters spelled out."""
    if text.isascii() and text.isprintable():
        return text
    return "".join(
        char if char.isprintable() and char not in _VARIATION_SELECTORS else ascii(char)[1:-1]
        for char in text
    )


def shorten(text: str, most: int) -> str:
    return text if len(text) <= most else text[: most - 3] + "..."


def shell_word(word: str) -> str:
    """Double quotes work in every shell, as long as nothing in them is special."""
    if re.fullmatch(r"[\w./:=-]+", word):
        return word
    plain = re.fullmatch(r"[^\"$`!\\%]*", word)
    return f'"{word}"' if plain or os.name == "nt" else shlex.quote(word)


def shell_path(path: str) -> str:
    """A path that no command takes for an option."""
    return shell_word(f"./{path}" if path.startswith("-") else path)


def number(points: float) -> str:
    return f"{points:.6f}".rstrip("0").rstrip(".")


def count(amount: float, noun: str) -> str:
    shown = f"{amount:,}" if isinstance(amount, int) else number(amount)
    return f"{shown} {noun}{'' if amount == 1 else 's'}"


def with_article(noun: str) -> str:
    vowel = re.match(r"(?!uni|us[eu]|one\b|eu)[aeiou]|hour|honest|8", noun, re.IGNORECASE)
    return f"{'an' if vowel else 'a'} {noun}"


def did_you_mean(name: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `name` most likely misspells, or the other way round."""
    import difflib

    plain = {other.lower().replace("_", ""): other for other in sorted(candidates)}
    close = difflib.get_close_matches(name.lower().replace("_", ""), plain, n=1, cutoff=0.72)
    return plain[close[0]] if close else None


def suggestion(name: str, candidates: Iterable[str], otherwise: str = "") -> str:
    """A sentence that offers the candidate which was probably meant."""
    guess = did_you_mean(name[:200], candidates)
    return f"Did you mean {guess}?" if guess else otherwise


def is_binary(content: str) -> bool:
    """Of a file's bytes as text. As for git and diff, a NUL is the sign."""
    return "\0" in content


def listed(words: Sequence[str]) -> str:
    """Such as "a, b and c"."""
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))
