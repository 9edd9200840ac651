"""A text must be the expected one, line by line."""

import itertools
from collections.abc import Sequence

from grader.matchers import lines
from grader.matchers.lines import Line
from grader.matchers.options import Options
from grader.model.finding import Finding, Reason
from grader.storage.cache import digest

# Whatever comes after this many lines is compared as one.
_MOST_LINES = 100_000
_ALIGNED_BEFORE, _ALIGNED_AFTER = 2, 40


def match(expected: str, got: str, options: Options) -> Finding | None:
    if expected == got:
        return None
    wanted = _lines(expected, options)
    found = _without_chatter(wanted, _lines(got, options), options)
    if "order" in options.ignore:
        found = _in_order_of(wanted, found, options)
    for index, (one, other) in enumerate(itertools.zip_longest(wanted, found)):
        if not (one and other and lines.same(one, other, options)):
            worded_freely = "wording" in options.ignore
            said = (str((worded_freely and line.meaning) or line.compared) for line in found)
            return _difference(index, wanted, found, options)._replace(behaviour=digest(*said))
    return None


def _lines(text: str, options: Options) -> list[Line]:
    if options.exact:
        *whole, last = text.split("\n", _MOST_LINES)
        return lines.read([*(f"{line}\n" for line in whole), *([last] if last else [])], options)
    every = text.split("\n", _MOST_LINES)
    while every and not every[-1].strip():
        every.pop()
    return lines.read([t for t in every if t.strip() or "spacing" not in options.ignore], options)


def _without_chatter(wanted: Sequence[Line], found: list[Line], options: Options) -> list[Line]:
    if "chatter" not in options.ignore:
        return found
    kinds = [line.meaning and line.meaning[0] for line in wanted]
    if kinds and kinds[0] and kinds.count(kinds[0]) == 1:
        # The answer starts with its heading, and anything at all may come before.
        starts = [n for n, line in enumerate(found) if line.meaning and line.meaning[0] == kinds[0]]
        found = found[starts[-1] :] if starts else found
    anywhere = {line.compared for line in wanted} if "order" in options.ignore else set()
    kept: list[Line] = []
    for line in found:
        is_next = len(kept) < len(wanted) and lines.same(wanted[len(kept)], line, options)
        if line.meaning or is_next or line.compared in anywhere:
            kept.append(line)
    return kept or found


def _in_order_of(wanted: Sequence[Line], found: Sequence[Line], options: Options) -> list[Line]:
    """Each found line in the place of a wanted one that it equals, and the others in the gaps."""

    def key(line: Line) -> tuple[str, list[float]]:
        text = str(line.meaning) if "wording" in options.ignore and line.meaning else line.compared
        return lines.apart(text, options)

    order = sorted(range(len(wanted)), key=lambda index: key(wanted[index]))
    pending = sorted(found, key=key, reverse=True)
    placed: dict[int, Line] = {}
    strays = []
    for index in order:
        while pending and index not in placed:
            if lines.same(wanted[index], pending[-1], options):
                placed[index] = pending.pop()
            elif key(pending[-1]) < key(wanted[index]):
                strays.append(pending.pop())
            else:
                break
    rest = iter([*strays, *reversed(pending)])
    filled = (placed.get(index) or next(rest, None) for index in range(len(wanted)))
    return [*filter(None, filled), *rest]


def _difference(
    index: int, wanted: Sequence[Line], found: Sequence[Line], options: Options
) -> Finding:
    facts: dict[str, object] = {"line": index + 1, "any_order": "order" in options.ignore}
    if index >= len(wanted):
        reason = Reason.TOO_MUCH_OUTPUT
    elif index >= len(found):
        reason = Reason.TOO_LITTLE_OUTPUT if found else Reason.NO_OUTPUT
    else:
        reason = Reason.WRONG_LINE
        facts |= {"expected": wanted[index].printed, "got": found[index].printed}
    if reason is not Reason.WRONG_LINE or max(len(wanted), len(found)) > 1:
        facts["aligned"] = _aligned(index, wanted, found, options)
    return Finding(reason, facts)


def _aligned(
    index: int, wanted: Sequence[Line], found: Sequence[Line], options: Options
) -> list[tuple[str, str]]:
    """The lines around the first difference: each is "ok", "missing", "extra" or a "gap"."""
    import difflib

    start, end = max(0, index - _ALIGNED_BEFORE), index + _ALIGNED_AFTER
    ours, theirs = wanted[start:end], found[start:end]

    def key(line: Line) -> int:
        return next((n for n, each in enumerate(ours) if lines.same(each, line, options)), -1)

    matcher = difflib.SequenceMatcher(None, [*map(key, ours)], [*map(key, theirs)], autojunk=False)
    rows = [("gap", "")] if start else []
    for change, first, last, other_first, other_last in matcher.get_opcodes():
        if change != "equal":
            rows += [("missing", line.printed) for line in ours[first:last]]
        label = "ok" if change == "equal" else "extra"
        rows += [(label, line.printed) for line in theirs[other_first:other_last]]
    return rows + ([("gap", "")] if max(len(wanted), len(found)) > end else [])
