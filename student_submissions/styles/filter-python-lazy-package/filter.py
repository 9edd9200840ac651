"""Narrow a word list by pushing it through one lazy sieve per guess."""
import sys
from itertools import takewhile

from sieves import Hint, can_match, tokens


def run_checks() -> None:
    assert can_match("abcde", "axbxf", ".-?--")
    assert not can_match("abcde", "axbxd", ".-?--")
    assert can_match("abcde", "easty", "??---")
    assert not can_match("abcde", "abcdf", ".....")
    assert can_match("abcde", "uvwxy", "-----")


def main() -> int:
    run_checks()
    stream = tokens(sys.stdin)
    flow = iter(tuple(takewhile("END".__ne__, stream)))
    hints = [Hint(*both) for both in zip(stream, stream)]
    for hint in hints:
        flow = filter(hint, flow)
    left = list(flow)
    sys.stdout.write(f"Possible guesses after {', '.join(map(str, hints))}: {len(left)}\n")
    sys.stdout.writelines(word + "\n" for word in left)
    return 0


if __name__ == "__main__":
    raise SystemExit(main())
