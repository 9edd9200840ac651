from .. import symbols as s


def updateClueForRightAndWrong(clue: list[str], hidden: list[str], guess: list[str]) -> None:
    """Walk both words together; spend exact pairs and blank out strangers."""
    for at, (want, got) in enumerate(zip(hidden, guess)):
        if want == got:
            clue[at], hidden[at], guess[at] = s.FULL, "", ""
        elif got not in hidden:
            clue[at] = s.BLANK


def updateClueForPartialMatches(clue: list[str], hidden: list[str], guess: list[str]) -> None:
    """Let each unspent hidden letter spend the leftmost copy in the guess."""
    for want in filter(None, hidden):
        if want in guess:
            at = guess.index(want)
            clue[at], guess[at] = s.HOLLOW, ""


def updateClueForMismatches(clue: list[str]) -> None:
    """Close every slot that is still open."""
    for at, mark in enumerate(clue):
        clue[at] = {s.OPEN: s.BLANK}.get(mark, mark)
