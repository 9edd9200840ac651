from typing import Callable


def testClues(makeClue: Callable[[str, str], str]) -> None:
    # the function is passed in because importing wordle would start a game
    for hidden, guess, want in [("crate", "sweep", "__♡__"), ("llama", "allay", "♡♥♡♡_")]:
        got = makeClue(hidden, guess)
        print("PASS" if got == want else "FAIL", hidden, guess, got)
