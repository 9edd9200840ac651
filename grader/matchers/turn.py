"""Pick the output that carries meaning out of one turn of a dialogue, and judge it.

What is expected may stand anywhere in a line. What is extra counts only in a finished line that
matches a signal's strict pattern, so that prompts and chatter cost nothing.
"""

import itertools
import re
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence, Set
from typing import Any, NamedTuple

from grader.matchers import lines as one_line
from grader.matchers.lines import Meaning
from grader.matchers.options import Options
from grader.model.assignment import Signal
from grader.model.checks import Expect
from grader.model.finding import Finding, Reason

_MOST_SPREAD = 50
_MOST_JOINED = 2000
_RULER = re.compile(r"\s*(\S)\1{5,}\s*")

Position = tuple[int, int]
# Given a signal, how often a turn shows each meaning, the right one and those in doubt: those
# that are not decoration, and whether the right one is there because of what was typed.
Experiment = Callable[[Signal, Counter[str], str, set[str]], tuple[set[str], bool]]


class Sighting(NamedTuple):
    start: Position
    end: Position
    meaning: Meaning
    text: str


def _sighted(
    lines: Sequence[str], name: str, regex: str, found: Mapping[tuple[str, str], Sequence[Any]]
) -> list[Sighting]:
    return [
        Sighting((row, start), (row, end), (name, one_line.plain(parts)), line[start:end])
        for row, line in enumerate(lines)
        for start, end, parts in found.get((regex, line), ())
    ]


class Reading:
    """One turn's output, held against what it should say."""

    def __init__(self, lines: Sequence[str], prompts: bool, options: Options) -> None:
        """`prompts`: the program is waiting, so its last line is a prompt."""
        self._lines, self._options, self._signals = lines, options, options.signals
        self._end: Position = (len(lines) - 1 if prompts else len(lines), 0)
        # All at once, which is quicker than asking for each.
        found = options.search([signal.regex for signal in self._signals], lines)
        self._strict = {s.name: _sighted(lines, s.name, s.regex, found) for s in self._signals}
        # What each expected line means, once the turn has been judged.
        self.expected: list[Meaning] = []

    def meaningful(self) -> list[Sighting]:
        every = (sighting for found in self._strict.values() for sighting in found)
        return sorted(sighting for sighting in every if sighting.start < self._end)

    def tally(self, signal: Signal, in_prompt: bool = False) -> Counter[str]:
        """How often each meaning of the signal is printed, in any layout of one line."""
        strict = self._strict[signal.name]
        rows = {sighting.start[0] for sighting in strict}
        loose = [s for s in self._sightings(self._lines, signal, True) if s.start[0] not in rows]
        found = (s for s in (*strict, *loose) if in_prompt or s.start < self._end)
        return Counter(sighting.meaning[1] for sighting in found)

    def judge(
        self, expects: Sequence[Expect], earlier: Set[Meaning] | None, experiment: Experiment
    ) -> Finding | None:
        """`earlier` may be printed again. It is None in the first turn, which may open freely."""
        position: Position = (0, 0)
        matched: list[Sighting] = []
        repeatable: list[tuple[Expect, Signal, Meaning]] = []

        def answers(end: Position) -> Finding | None:
            found = (self._answer(*each, position, end, earlier, experiment) for each in repeatable)
            return next(filter(None, found), None)

        known = one_line.meanings([expect.text for expect in expects], self._options)
        self.expected = [pair[1] for pair in known if pair]
        for expect, pair in zip(expects, known, strict=True):
            signal, meaning = pair or (None, ("", ""))
            if signal and signal.last_counts:
                repeatable.append((expect, signal, meaning))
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
            position = (0, 0) if "order" in self._options.ignore else found.end
            repeatable = []
        return answers(self._end) or self._extra(matched, earlier)

    def _sightings(
        self, lines: Sequence[str], signal: Signal, loosely: bool = False
    ) -> list[Sighting]:
        regex = signal.loosely if loosely else signal.regex
        if lines is self._lines and not loosely:
            return self._strict[signal.name]
        found = self._options.search([regex], lines) if regex else {}
        return _sighted(lines, signal.name, regex, found)

    def _means(self, sighting: Sighting, meaning: Meaning) -> bool:
        return one_line.same_text(meaning[1], sighting.meaning[1], self._options)

    def _find(
        self, expect: Expect, signal: Signal | None, meaning: Meaning, after: Position, last: bool
    ) -> Sighting | None:
        if signal is None:
            return next((s for s in self._literal(expect.text) if s.start >= after), None)
        for loosely in (False, True):
            candidates = self._sightings(self._lines, signal, loosely)
            found = [s for s in candidates if self._means(s, meaning) and s.start >= after]
            if found:
                finished = [s for s in found if s.start < self._end] or found
                return finished[-1 if last else 0]
        return None

    def _literal(self, text: str) -> Iterator[Sighting]:
        for row, line in enumerate(self._lines):
            for span in one_line.occurrences(text, line, self._options, row >= self._end[0]):
                yield Sighting((row, span.start), (row, span.stop), ("", text), line)

    def _wording(self, expect: Expect, found: Sighting) -> Finding | None:
        row, forgiven = found.start[0], "wording" in self._options.ignore
        if forgiven or any(sighting.start[0] == row for sighting in self._literal(expect.text)):
            return None
        line = self._lines[row].strip()
        return Finding(Reason.WORDING, {"expected": expect.text, "got": line}, behaviour=line)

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
        """For a signal that may stand among earlier ones and decoration, as on a screen redrawn."""
        found = [s for s in self._strict[signal.name] if start <= s.start < end]
        is_shown = any(self._means(sighting, meaning) for sighting in found)
        if not is_shown:
            loose = [
                s for s in self._sightings(self._lines, signal, True) if start <= s.start < end
            ]
            right = [s.start for s in loose if self._means(s, meaning)]
            is_shown = bool(right) or meaning in self.spread(signal, start, end)
            # A loose pattern fits much chatter, so it counts only from the right answer on.
            found += [
                s for s in loose if (s.start > right[-1] if right else not (found or is_shown))
            ]
        others = [s for s in found if not self._means(s, meaning)]
        is_needed = not (expect.optional or expect.text in signal.optional)
        if earlier is None:
            # Nothing has been typed that an experiment could vary, so the last one counts.
            others = [s for s in others if s is found[-1]]
        elif (others := [s for s in others if s.meaning not in earlier]) and not (
            # One alone, where the right one is needed, is wrong whatever an experiment would say.
            len(found) == 1 and is_needed and not is_shown
        ):
            tally = self.tally(signal)
            doubted, answers = experiment(signal, tally, meaning[1], {s.meaning[1] for s in others})
            others = [sighting for sighting in others if sighting.meaning[1] in doubted]
            is_shown = is_shown and (answers or not tally[meaning[1]])
        if others and is_shown:
            line = self._lines[others[-1].start[0]].strip()
            facts = {"signal": signal.name, "expected": expect.text, "also_got": line}
            return Finding(Reason.SECOND_ANSWER, facts, behaviour=str(others[-1].meaning))
        if not others and (is_shown or not is_needed):
            return None
        if wrong := others or [s for s in found[-1:] if s.meaning in (earlier or ())]:
            return _wrong(signal, expect, wrong[-1], shown=wrong[-1].meaning[1])
        return self._absent(expect, signal, start, end)

    def spread(
        self, signal: Signal, start: Position = (0, 0), end: Position | None = None
    ) -> list[Meaning]:
        """Over several lines, or at the start of the line that holds the next signal."""
        end = end or self._end
        taken = {sighting.start[0] for sighting in self._strict[signal.name]}
        rows = (row for row in range(start[0], end[0]) if row not in taken)
        lines = [self._lines[row][start[1] if row == start[0] else 0 :] for row in rows]
        lines = [line for line in lines if not _RULER.fullmatch(line)][-_MOST_SPREAD:]
        # The lines of one layout are alike, and a legend beside them is not.
        alike = (list(run) for _, run in itertools.groupby(lines, lambda line: len(line.split())))
        between = [" ".join(run)[-_MOST_JOINED:] for run in (lines, *alike) if len(run) > 1]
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
        return self._absent(expect, signal, after, self._end)

    def _absent(
        self, expect: Expect, signal: Signal | None, start: Position, end: Position
    ) -> Finding:
        facts = {"expected": expect.text, "among": self._lines[start[0] : end[0] + 1][-50:]}
        if signal is None:
            return Finding(Reason.MISSING_LINE, facts, behaviour=expect.text)
        facts |= {"signal": signal.name, "familiar": signal.regex}
        return Finding(Reason.MISSING_SIGNAL, facts, behaviour=expect.text)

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
                facts = {"signal": meaning[0], "extra": self._lines[sighting.start[0]].strip()}
                return Finding(Reason.EXTRA_SIGNAL, facts, behaviour=str(meaning))
        return None


def _wrong(signal: Signal, expect: Expect, found: Sighting, shown: str) -> Finding:
    other = found.meaning[0]
    facts = {"signal": signal.name, "other": other, "expected": expect.text, "got": shown}
    reason = Reason.WRONG_SIGNAL if other == signal.name else Reason.OTHER_SIGNAL
    return Finding(reason, {**facts, "familiar": signal.regex}, behaviour=str(found.meaning))
