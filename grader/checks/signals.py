"""Pick the output that carries meaning out of one turn of a dialogue, and judge it.

What is expected may stand anywhere in a line. What is extra counts only in a finished line that
matches a signal's strict pattern, so that prompts and chatter cost nothing. This module is pure.
"""

import collections
import itertools
import re
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from typing import NamedTuple

from grader.checks import compare
from grader.model.assignment import Expect, Signal
from grader.model.grade import Finding, Line

_ESCAPES = re.compile(
    r"\x1b(?:\[[0-?]*[ -/]*[@-~]|\][^\x07\x1b\n]*(?:\x07|\x1b\\)|[()].|[@-Za-z=>78])|[\ufe0e\ufe0f]"
)
_WRITTEN = re.compile(r".+")
# Of a huge turn, only this many lines at each end are read, so a flood costs little to judge.
_MOST_LINES = 500
_MOST_LINE = 2000
_MOST_SPREAD = 50
_RULER = re.compile(r"\s*(\S)\1{5,}\s*")
# A signal's name and its captured parts: two sightings with the same meaning are the same.
Meaning = tuple[str, str]
Position = tuple[int, int]
# For some regexes and some lines: where each matches in each, and the text of its groups.
Search = Callable[
    [Sequence[str], Sequence[str]], Mapping[tuple[str, str], Sequence[tuple[int, int, str]]]
]
# Given a signal, how often a turn shows each meaning, the right one and those in doubt: those
# that are not decoration, and whether the right one is there because of what was typed.
Experiment = Callable[[Signal, "collections.Counter[str]", str, set[str]], tuple[set[str], bool]]


class Sighting(NamedTuple):
    start: Position
    end: Position
    meaning: Meaning
    text: str


def screen_lines(output: str) -> list[str]:
    """The lines that are not empty, and last the unfinished one: a prompt, or nothing."""
    finished, _, prompt = _ESCAPES.sub("", output).replace("\r", "\n").rpartition("\n")
    written = (line[0] for line in _WRITTEN.finditer(finished))
    lines = [*itertools.islice(written, _MOST_LINES), *collections.deque(written, _MOST_LINES)]
    return [_ends(line) for line in (*lines, prompt)]


def _ends(line: str) -> str:
    half = _MOST_LINE // 2
    return line if len(line) <= _MOST_LINE else f"{line[:half]} ... {line[-half:]}"


def meanings(
    texts: Sequence[str], signals: Sequence[Signal], search: Search
) -> list[tuple[Signal, Meaning] | None]:
    """Of each text, by the first signal that it matches."""
    found = search([signal.regex for signal in signals], texts)
    return [
        next(
            (
                (s, (s.name, _plain(found[s.regex, text][0][2])))
                for s in signals
                if found[s.regex, text]
            ),
            None,
        )
        for text in texts
    ]


def _plain(groups: str) -> str:
    return "".join(groups.casefold().split())


class Reading:
    """One turn's output, held against what it should say."""

    def __init__(
        self,
        lines: Sequence[str],
        signals: Sequence[Signal],
        ignore: Sequence[str],
        prompts: bool,
        search: Search,
    ) -> None:
        """`prompts`: the program is waiting, so its last line is a prompt."""
        self._lines, self._signals, self._ignore, self._search = lines, signals, ignore, search
        self._end: Position = (len(lines) - prompts, 0)
        search([signal.regex for signal in signals], lines)
        self._strict = {signal.name: self._sightings(lines, signal) for signal in signals}

    def tally(self, signal: Signal) -> "collections.Counter[str]":
        """How often each meaning of the signal is printed, in any layout."""
        strict = self._strict[signal.name]
        rows = {sighting.start[0] for sighting in strict}
        loose = [s for s in self._sightings(self._lines, signal, True) if s.start[0] not in rows]
        return collections.Counter(s.meaning[1] for s in (*strict, *loose) if s.start < self._end)

    def _sightings(
        self, lines: Sequence[str], signal: Signal, loosely: bool = False
    ) -> list[Sighting]:
        regex = signal.loosely if loosely else signal.regex
        found = self._search([regex], lines) if regex else {}
        return [
            Sighting((row, start), (row, end), (signal.name, _plain(groups)), line[start:end])
            for row, line in enumerate(lines)
            for start, end, groups in found.get((regex, line), ())
        ]

    def meaningful(self) -> list[Sighting]:
        every = (sighting for found in self._strict.values() for sighting in found)
        return sorted(sighting for sighting in every if sighting.start < self._end)

    def judge(
        self, expects: Sequence[Expect], earlier: Set[Meaning] | None, experiment: Experiment
    ) -> Finding | None:
        """`earlier` may be printed again. It is None in the first turn, which may open freely."""
        position: Position = (0, 0)
        matched: list[Sighting] = []
        open_ended: list[tuple[Expect, Signal, Meaning]] = []

        def answers(end: Position) -> Finding | None:
            found = (self._answer(*each, position, end, earlier, experiment) for each in open_ended)
            return next(filter(None, found), None)

        known = meanings([expect.text for expect in expects], self._signals, self._search)
        for expect, pair in zip(expects, known, strict=True):
            signal, meaning = pair or (None, ("", ""))
            if signal and signal.last_counts:
                open_ended.append((expect, signal, meaning))
                continue
            last = earlier is None and not matched and signal is not None
            found = self._find(expect, signal, meaning, position, last)
            if found is None and expect.optional:
                continue
            finding = answers(found.start if found else self._end)
            if found is None:
                return finding or self._missing(expect, signal, position, earlier)
            if finding := finding or self._wording(expect, found):
                return finding
            matched.append(found)
            position, open_ended = found.end, []
        return answers(self._end) or self._extra(matched, earlier)

    def _find(
        self, expect: Expect, signal: Signal | None, meaning: Meaning, after: Position, last: bool
    ) -> Sighting | None:
        if signal is None:
            return next((s for s in self._literal(expect.text) if s.start >= after), None)
        for loosely in (False, True):
            candidates = self._sightings(self._lines, signal, loosely)
            found = [s for s in candidates if s.meaning == meaning and s.start >= after]
            if found:
                finished = [s for s in found if s.start < self._end] or found
                return finished[-1 if last else 0]
        return None

    def _literal(self, text: str) -> Iterator[Sighting]:
        """Lines that hold the text, and not as a part of a longer word or number."""
        wanted = compare.normalise(text, self._ignore)
        edge = r"[\d]" if "spacing" in self._ignore else r"\w"
        before = rf"(?<!{edge})(?<!-)" if re.match(edge, wanted) else ""
        after = rf"(?!{edge}|\.\d)" if re.match(edge, wanted[-1:]) else r"(?![.!?])"
        as_prompt = re.compile(before + re.escape(wanted) + after)
        # Only a prompt may run straight on from the full stop that ends a message.
        run_on = (
            r"(?!\w)" if wanted.endswith(tuple(".!?")) and "spacing" not in self._ignore else ""
        )
        finished = re.compile(as_prompt.pattern + run_on)
        for row, line in enumerate(self._lines):
            pattern = finished if row < self._end[0] else as_prompt
            for found in pattern.finditer(compare.normalise(line, self._ignore)):
                yield Sighting((row, found.start()), (row, found.end()), ("", wanted), line)

    def _wording(self, expect: Expect, found: Sighting) -> Finding | None:
        row = found.start[0]
        if "wording" in self._ignore or any(s.start[0] == row for s in self._literal(expect.text)):
            return None
        line = self._lines[row].strip()
        summary = "A message is not worded exactly as it should be."
        return Finding(summary, compare.difference(expect.text, line), f"worded {line}")

    def _answer(
        self,
        expect: Expect,
        signal: Signal,
        meaning: Meaning,
        start: Position,
        end: Position,
        earlier: Set[Meaning] | None,
        experiment: Experiment,
    ) -> Finding | None:
        """For a signal that may stand among earlier ones and decoration, as on a board."""
        found = [s for s in self._strict[signal.name] if start <= s.start < end]
        is_shown = any(sighting.meaning == meaning for sighting in found)
        if not is_shown:
            loose = [
                s for s in self._sightings(self._lines, signal, True) if start <= s.start < end
            ]
            right = [s.start for s in loose if s.meaning == meaning]
            is_shown = bool(right) or meaning in self._laid_out_freely(
                signal, start, end, not found
            )
            # A loose pattern fits much chatter, so it counts only from the right answer on.
            found += [
                s for s in loose if (s.start > right[-1] if right else not (found or is_shown))
            ]
        is_needed = not (expect.optional or expect.text in signal.optional)
        others = [s for s in found if s.meaning != meaning and s.meaning not in (earlier or ())]
        if earlier is None:
            # Nothing has been typed that an experiment could vary, so the last one counts.
            others = [s for s in found[-1:] if s.meaning != meaning]
        elif others:
            tally = self.tally(signal)
            doubted, answers = experiment(signal, tally, meaning[1], {s.meaning[1] for s in others})
            others = [sighting for sighting in others if sighting.meaning[1] in doubted]
            is_shown = is_shown and (answers or not tally[meaning[1]])
        if others and is_shown:
            line = self._lines[others[-1].start[0]].strip()
            evidence = [Line("expected", expect.text), Line("also got", line)]
            summary = f"Beside the right {signal.name}, your program printed a different one."
            return Finding(summary, evidence, f"also got {others[-1].meaning}")
        if not others and (is_shown or not is_needed):
            return None
        if wrong := others or [s for s in found[-1:] if s.meaning in (earlier or ())]:
            return _wrong(signal, expect, wrong[-1], shown=wrong[-1].meaning[1])
        return self._absent(expect, f"The {signal.name}", start, end, signal.regex)

    def _laid_out_freely(
        self, signal: Signal, start: Position, end: Position, alone: bool
    ) -> list[Meaning]:
        """Spread over several lines, or at the start of the line that holds the next signal."""
        taken = set() if alone else {sighting.start[0] for sighting in self._strict[signal.name]}
        rows = (row for row in range(start[0], end[0]) if row not in taken)
        lines = [self._lines[row][start[1] if row == start[0] else 0 :] for row in rows]
        lines = [line for line in lines if not _RULER.fullmatch(line)][-_MOST_SPREAD:]
        # The lines of one layout are alike, and a legend beside them is not.
        alike = (list(run) for _, run in itertools.groupby(lines, lambda line: len(line.split())))
        between = [" ".join(run)[-_MOST_LINE:] for run in (lines, *alike) if len(run) > 1]
        shared = self._lines[end[0] : end[0] + 1] if end < self._end else []
        found = (*self._sightings(between, signal, True), *self._sightings(shared, signal))
        return [sighting.meaning for sighting in found]

    def _missing(
        self, expect: Expect, signal: Signal | None, after: Position, earlier: Set[Meaning] | None
    ) -> Finding:
        strict = {each.name for each in self._signals if not each.last_counts}
        others = [s for s in self.meaningful() if s.start >= after and s.meaning[0] in strict]
        fresh = [s for s in others if s.meaning not in (earlier or ())] or others
        if signal and fresh:
            return _wrong(signal, expect, fresh[0], shown=self._lines[fresh[0].start[0]].strip())
        return self._absent(expect, f"The {signal.name}" if signal else "A line", after, self._end)

    def _absent(
        self, expect: Expect, what: str, start: Position, end: Position, familiar: str = ""
    ) -> Finding:
        """Shows the line that is most like the missing one, if any is."""
        import difflib

        lines = [line.strip()[:200] for line in self._lines[start[0] : end[0] + 1][-50:]]
        close = difflib.get_close_matches(expect.text, lines, n=1, cutoff=0.5)
        evidence = [Line("expected", expect.text)]
        if close:
            evidence = compare.difference(expect.text, close[0], ("expected", "closest"), familiar)
        return Finding(f"{what} is missing.", evidence, f"missing {expect.text}")

    def _extra(self, matched: Sequence[Sighting], earlier: Set[Meaning] | None) -> Finding | None:
        if earlier is None and not matched:
            return None
        start = matched[0].start if earlier is None else (0, 0)
        repeatable = {signal.name for signal in self._signals if signal.last_counts}
        used = {(sighting.start[0], sighting.meaning) for sighting in matched}
        for sighting in self.meaningful():
            meaning = sighting.meaning
            excused = meaning[0] in repeatable or meaning in (earlier or ())
            if sighting.start >= start and not excused and (sighting.start[0], meaning) not in used:
                line = self._lines[sighting.start[0]].strip()
                summary = f"Your program printed a {meaning[0]} that does not belong here."
                return Finding(summary, [Line("extra", line)], f"extra {meaning}")
        return None


def _wrong(signal: Signal, expect: Expect, found: Sighting, shown: str) -> Finding:
    other = found.meaning[0]
    summary = f"The {signal.name} is wrong."
    evidence = compare.difference(expect.text, shown, familiar=signal.regex)
    if other != signal.name:
        summary = f"The {signal.name} should come next, but your program printed a {other}."
        evidence = [Line("expected", expect.text), Line("got", shown)]
    return Finding(summary, evidence, f"got {found.meaning}")
