"""A confined program as a pexpect child. Every dialogue is played through one.

It knows when the program waits for input, so an `expect` that cannot be met fails at once.
"""

from typing import Any, NamedTuple, Protocol

from pexpect import EOF, TIMEOUT
from pexpect.spawnbase import SpawnBase


class Wire(Protocol):
    def listen(self) -> tuple[str, bool]: ...

    def send(self, line: str | None) -> None: ...


class Exchange(NamedTuple):
    """What was typed, and all that was printed until the program waited again or ended."""

    # None in the first turn, and where the input was ended.
    typed: str | None
    output: str
    waiting: bool


class Child(SpawnBase):  # type: ignore[type-arg]
    def __init__(self, wire: Wire, as_terminal: bool = False, as_bytes: bool = False) -> None:
        """`as_terminal` echoes input and ends lines with CR LF, as a spawned child does."""
        super().__init__(timeout=None, encoding=None if as_bytes else "utf-8")
        self.delayafterread = None
        self.closed = False
        self.echo = self._ends_with_cr = as_terminal
        self.exchanges: list[Exchange] = []
        self._wire = wire
        self._typed: str | None = None
        self._is_running = True
        self._unread = self._unsent = ""

    def turn(self) -> Exchange:
        """Read on until the program waits or ends."""
        self._catch_up()
        self._unread = ""
        return self.exchanges[-1]

    def read_nonblocking(self, size: int = 1, timeout: float | None = None) -> Any:
        self._catch_up()
        if not self._unread:
            if self.exchanges[-1].waiting:
                raise TIMEOUT("The program is waiting for input.")
            self.flag_eof = True
            raise EOF("The program has ended.")
        # `expect` asks for `maxread`, and searches all again after each read. So it gets all.
        size = len(self._unread) if size >= self.maxread else size
        text, self._unread = self._unread[:size], self._unread[size:]
        text = text.replace("\n", "\r\n") if self._ends_with_cr else text
        data = text if self.encoding else text.encode()
        self._log(data, "read")  # type: ignore[attr-defined]
        return data

    def send(self, text: str | bytes) -> int:
        self._unsent += text if isinstance(text, str) else text.decode()
        *lines, self._unsent = self._unsent.replace("\r\n", "\n").replace("\r", "\n").split("\n")
        for line in lines:
            self._type(line)
        return len(text)

    def sendline(self, text: str | bytes = "") -> int:
        return self.send(text) + self.send("\n")

    def sendeof(self) -> None:
        self._type(None)

    def isalive(self) -> bool:
        self._catch_up()
        return self.exchanges[-1].waiting

    def _type(self, line: str | None) -> None:
        self._catch_up()
        if self.exchanges[-1].waiting:
            self._wire.send(line)
            self._typed, self._is_running = line, True
            self._unread += f"{line}\n" if self.echo and line is not None else ""

    def _catch_up(self) -> None:
        if self._is_running:
            output, waiting = self._wire.listen()
            self.exchanges.append(Exchange(self._typed, output, waiting))
            self._unread += output
            self._is_running = False
