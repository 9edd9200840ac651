"""The child that an author's script gets: all that a spawned one offers, and two things more."""

import re
from collections.abc import Callable
from typing import Any

from pexpect import EOF, TIMEOUT

from grader.stimuli.child import Child

Ask = Callable[..., Any]

_EVENTS: dict[object, str] = {EOF: "(the program ends)", TIMEOUT: "(it asks for input)"}


class _StoppedError(BaseException):
    """The grader has seen enough. A script's own `except` does not catch this."""


class _Remote:
    def __init__(self, ask: Ask) -> None:
        self._ask = ask
        self._typed: list[str | None] = []

    def listen(self) -> tuple[str, bool]:
        heard, self._typed = self._ask("listen", self._typed), []
        if heard is None:
            raise _StoppedError
        return heard[0], heard[1]

    def send(self, line: str | None) -> None:
        self._typed.append(line)


class ScriptChild(Child):
    def __init__(self, ask: Ask, as_bytes: bool) -> None:
        super().__init__(_Remote(ask), as_terminal=True, as_bytes=as_bytes)
        self._ask, self._as_bytes = ask, as_bytes
        self._awaited: list[str] = []

    def play(self, script: Callable[["ScriptChild"], object]) -> dict[str, Any] | None:
        try:
            verdict = script(self)
            self._catch_up()
        except _StoppedError:
            return None
        except AssertionError as error:
            return {"said": str(error)}
        except (EOF, TIMEOUT) as error:
            return {"awaited": self._awaited, "ended": isinstance(error, EOF)}
        # As from a checker, but a script earns all or nothing.
        passed, said = verdict if isinstance(verdict, tuple) else (verdict, "")
        is_verdict = isinstance(passed, int | float)
        return {"said": str(said)} if is_verdict and passed != 1 else None

    def restart(self, seed: int = 0) -> None:
        """Start the program afresh. Another seed gives its random choices another course."""
        if self.exchanges:
            self._catch_up()
        self._ask("restart", seed)
        ScriptChild.__init__(self, self._ask, self._as_bytes)

    def signals(self, name: str) -> list[str]:
        """What each sighting of that signal says, in all that was printed since the last input."""
        self._catch_up()
        found = self._ask("signals", name)
        if found is None:
            raise KeyError(f"no signal is named {name}")
        return list(found)

    def expect(self, pattern: Any, *rest: Any, **options: Any) -> Any:
        self._awaited = _described(pattern, are_regexes=True)
        return super().expect(self._coerced(pattern), *rest, **options)

    def expect_exact(self, pattern_list: Any, *rest: Any, **options: Any) -> Any:
        self._awaited = _described(pattern_list)
        return super().expect_exact(self._coerced(pattern_list), *rest, **options)

    def sendcontrol(self, letter: str) -> None:
        if letter.lower() != "d":
            raise ValueError("Only Ctrl-D can be sent.")
        self.sendeof()

    def setecho(self, state: bool) -> None:
        self.echo = state

    def getecho(self) -> bool:
        return self.echo

    def setwinsize(self, rows: int, cols: int) -> None:
        """The program's terminal has one size."""

    def write(self, text: str | bytes) -> None:
        self.send(text)

    def eof(self) -> bool:
        return self.flag_eof

    def isalive(self) -> bool:
        alive = super().isalive()
        self.exitstatus = None if alive else self._ask("status")
        return alive

    def wait(self) -> int | None:
        self.expect(EOF)
        self.isalive()
        return self.exitstatus

    def close(self, force: bool = True) -> None:
        self.isalive()

    terminate = close

    def _coerced(self, pattern: Any) -> Any:
        if isinstance(pattern, list):
            return list(map(self._coerced, pattern))
        if isinstance(pattern, bytes) and not self._as_bytes:
            return pattern.decode()
        return pattern.encode() if isinstance(pattern, str) and self._as_bytes else pattern


def _described(pattern: Any, are_regexes: bool = False) -> list[str]:
    found = []
    for each in pattern if isinstance(pattern, list) else [pattern]:
        text = each.pattern if isinstance(each, re.Pattern) else each
        text = text.decode(errors="replace") if isinstance(text, bytes) else text
        if are_regexes and isinstance(text, str):
            is_plain = not re.search(r"\\\w|(?<!\\)[][(){}|*+?^$]", text)
            text = re.sub(r"\\(.)", r"\1", text) if is_plain else f"a match of the regex {text}"
        found.append(_EVENTS.get(text, str(text)))
    return found
