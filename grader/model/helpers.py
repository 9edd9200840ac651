"""Which other files belong to a program."""

import fnmatch
import re
import sys
from collections.abc import Callable, Iterable

from grader.model.assignment import Source, Wanted

_MOST_HELPERS = 20


def with_helpers(
    source: Source, wanted: Wanted, siblings: Iterable[str], read: Callable[[str], str]
) -> Source:
    """Add the siblings that the assignment allows and the program names, directly or not."""
    allowed = [
        name
        for name in sorted(siblings)
        if any(fnmatch.fnmatchcase(name, pattern) for pattern in wanted.helpers)
        and name.removesuffix(".py") not in sys.stdlib_module_names
    ]
    files = dict(source.files)
    unread = [source.text]
    while unread:
        text = unread.pop()
        for name in allowed:
            if name not in files and len(files) <= _MOST_HELPERS and _mentions(text, name):
                files[name] = read(name)
                unread.append(files[name])
    return Source(source.main, files)


def _mentions(text: str, name: str) -> bool:
    stem = name.rpartition(".")[0]
    if name.endswith(".py"):
        return stem in text and bool(re.search(rf"(import|from|,)[ \t]+{re.escape(stem)}\b", text))
    return stem in text
