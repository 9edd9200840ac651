"""Where a regex matches in a line. Run as a script, this answers a `Searcher`."""

import faulthandler
import itertools
import json
import re
import sys

# Its start, its end, and the text of its groups.
Match = tuple[int, int, str]
_MOST_IN_A_LINE = 20


def matches(regex: str, line: str) -> list[Match]:
    found = itertools.islice(re.finditer(regex, line, re.IGNORECASE), _MOST_IN_A_LINE)
    return [(*match.span(), _groups(match)) for match in found]


def _groups(match: re.Match[str]) -> str:
    found, end = "", 0
    for number in (n for n in range(1, match.re.groups + 1) if match[n]):
        # A regex that captures only the digits of a number must not lose its sign.
        start = match.start(number)
        signed = re.fullmatch(r"[^\w-]?-\d", match.string[max(0, start - 2) : start + 1])
        found += ("-" if signed and start > end else "") + match[number]
        end = match.end(number)
    return found


def _serve() -> None:
    for request in sys.stdin:
        seconds, pairs = json.loads(request)
        # This timer is not Python's, so it works while `re` holds the interpreter.
        faulthandler.dump_traceback_later(seconds, exit=True)
        reply = [matches(regex, line) for regex, line in pairs]
        faulthandler.cancel_dump_traceback_later()
        print(json.dumps(reply), flush=True)


if __name__ == "__main__":
    _serve()
