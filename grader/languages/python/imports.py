"""Which files a Python program imports, judged from its text, which may not be safe to parse.

A file that this misses is not put beside the program, so no code runs that the rules do not read.
"""

import re
import sys
import unicodedata
from collections.abc import Collection

from grader.languages.descriptor import Read

_IMPORT = re.compile(
    r"(?:^|[;:])[ \t\f]*(?:from[ \t.][\w. \t]{0,200}?\b)?import\b[ \t]*(?:\([^()]*\)|[^#;\n]*)",
    re.MULTILINE,
)
_BY_NAME = re.compile(r"\b(?:__import__|importlib|runpy|pkgutil|exec|discover|__all__)\b")


def parts(main: str, paths: Collection[str], read: Read) -> list[str]:
    # The standard library comes first on a program's path, so these could never be imported.
    unused = [
        path
        for path in sorted(paths)
        if path != main
        and path.partition("/")[0].removesuffix(".py") not in sys.stdlib_module_names
    ]
    found, named = [main], set[str]()
    for path in found:
        text = unicodedata.normalize("NFKC", read(path)).replace("\\\n", " ")
        named.update(re.findall(r"\w+", " ".join(_IMPORT.findall(text))), path.split("/"))
        everything = bool(_BY_NAME.search(text))
        # A folder may have been added to sys.path, so a file's own name is enough.
        wanted = [each for each in unused if everything or _module(each) in named]
        found += wanted
        unused = sorted(set(unused).difference(wanted))
    return found


def _module(path: str) -> str:
    return path.removesuffix(".py").removesuffix("/__init__").rpartition("/")[2]
