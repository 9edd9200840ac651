"""Judge each turn of a dialogue as it is heard."""

from collections import Counter
from collections.abc import Iterator
from typing import TYPE_CHECKING

from grader.execution.records import Job
from grader.matchers import forbidden, lines, screen
from grader.matchers.turn import Reading
from grader.model.assignment import Signal
from grader.model.checks import Session, Turn
from grader.model.finding import Finding
from grader.stimuli import decoration
from grader.stimuli.context import TrialContext
from grader.stimuli.playing import play

if TYPE_CHECKING:
    from grader.stimuli.child import Exchange

_LEAST_LISTING = 3


def reading(exchange: "Exchange", context: TrialContext) -> Reading:
    return Reading(screen.searched_lines(exchange.output), exchange.waiting, context.options)


class Referee:
    def __init__(self, check: Session, context: TrialContext, job: Job | None = None) -> None:
        """Without a `job` to try things on, whatever could be decoration is taken for it."""
        self._check, self._context, self._job = check, context, job
        self._earlier: set[lines.Meaning] = set()
        self._seen: set[lines.Meaning] = set()
        self.heard: list[Exchange] = []
        self.verdict: Finding | None = None
        self.has_doubts = False

    def hear(self, exchange: "Exchange") -> bool:
        """Whether the turn is right."""
        turn = self._check.turns[len(self.heard)]
        self.heard.append(exchange)
        self.verdict = self._forbidden(turn, exchange) or self._unexpected(turn, exchange)
        return self.verdict is None

    def _forbidden(self, turn: Turn, exchange: "Exchange") -> Finding | None:
        if not turn.forbid:
            return None
        output, files = screen.visible(exchange.output), self._context.trial.files.values()

        def is_listed(text: str) -> bool:
            """To open by printing a file that is full of the text is not to single it out."""
            in_file = max((content.count(text) for content in files), default=0)
            return len(self.heard) == 1 and min(in_file, output.count(text)) >= _LEAST_LISTING

        secret = [text for text in turn.forbid if not is_listed(text)]
        return forbidden.match(secret, output, self._context.options)

    def _unexpected(self, turn: Turn, exchange: "Exchange") -> Finding | None:
        options = self._context.options
        if turn.lines is not None:
            opening = screen.whole_lines(*self.heard[0][1:])
            finding = screen.match_lines(turn.lines, *exchange[1:], opening, options)
            return finding and finding.having(channel="turn")
        this = reading(exchange, self._context)
        earlier = self._earlier if len(self.heard) > 1 else None
        finding = this.judge(turn.expect, earlier, self._experiment)
        self._earlier.update(this.expected)
        self._seen.update(sighting.meaning for sighting in this.meaningful())
        return finding

    def _experiment(
        self, signal: Signal, shown: Counter[str], right: str, doubted: set[str]
    ) -> tuple[set[str], bool]:
        self.has_doubts = True
        check, job, context, number = self._check, self._job, self._context, len(self.heard) - 1
        if job is None:
            return set(), True

        def controls() -> Iterator[Counter[str]]:
            for line in decoration.other_lines(context.assignment, check, number):
                played = play([*check.turns[:number], Turn(line)], job, context)
                if played.run.stop:
                    return
                yield reading(played.exchanges[-1], context).tally(signal)

        fresh = {meaning for meaning in doubted if (signal.name, meaning) not in self._seen}
        return decoration.explain(shown, right, fresh, controls)
