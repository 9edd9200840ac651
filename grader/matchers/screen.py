"""What a person would read of one turn's output, and whether that is exactly the expected lines."""

import collections
import itertools
import re
from collections.abc import Sequence

from grader.matchers import text
from grader.matchers.options import Options
from grader.model.finding import Finding

_ESCAPES = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()].|[@-Za-z=>78])|[\ufe0e\ufe0f]"
)
_WRITTEN = re.compile(r".+")
# Of a huge turn, only this many lines at each end are searched, so a flood costs little to judge.
_MOST_LINES = 500
_MOST_LINE = 2000


def visible(output: str) -> str:
    return _ESCAPES.sub("", output).replace("\r", "\n")


def searched_lines(output: str) -> list[str]:
    """The lines that are not empty, and last the unfinished one: a prompt, or nothing."""
    finished, _, prompt = visible(output).rpartition("\n")
    written = (line[0] for line in _WRITTEN.finditer(finished))
    lines = [*itertools.islice(written, _MOST_LINES), *collections.deque(written, _MOST_LINES)]
    return [_ends(line) for line in (*lines, prompt)]


def whole_lines(output: str, waiting: bool) -> list[str]:
    """All but a prompt, and but the blank lines around them."""
    shown = visible(output).rpartition("\n")[0] if waiting else visible(output)
    lines = list(itertools.dropwhile(lambda line: not line.strip(), shown.rstrip().split("\n")))
    return [line.rstrip() for line in lines]


def match_lines(
    expected: Sequence[str], output: str, waiting: bool, opening: Sequence[str], options: Options
) -> Finding | None:
    """`opening` holds the lines of the first turn."""
    lines = whole_lines(output, waiting)
    finding = text.match("\n".join(expected), "\n".join(lines), options)
    if finding and waiting and lines and not visible(output).rpartition("\n")[2].strip():
        # With no prompt of the usual kind, one may have been printed as a line of its own.
        is_prompt = lines[-1].endswith((":", "?", ">")) or lines[-1:] == opening[-1:]
        if is_prompt and not text.match("\n".join(expected), "\n".join(lines[:-1]), options):
            return None
    return finding


def _ends(line: str) -> str:
    half = _MOST_LINE // 2
    return line if len(line) <= _MOST_LINE else f"{line[:half]} ... {line[-half:]}"
