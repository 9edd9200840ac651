"""An author's Python: scripts that play a program, checkers, and functions that draw."""

import pytest
from in_process import report, trying

from grader.model.errors import GraderError

GAME = """
import random
secret = random.randint(1, 100)
while (guess := int(input("Guess: "))) != secret:
    print("Too low" if guess < secret else "Too high")
print("Right!")
"""
BISECT = """
import pexpect, time

def bisect(child):
    low, high = 1, 100
    for _ in range(7):
        child.expect_exact("Guess: ")
        middle = (low + high) // 2
        child.sendline(str(middle))
        time.sleep(600)
        if child.expect([r"Too (low|high)", "Right"]) == 1:
            child.expect(pexpect.EOF)
            return
        if child.match.group(1) == "low":
            low = middle + 1
        else:
            high = middle - 1
    assert False, "Seven guesses did not find the number."
"""
SCRIPTED = "- {name: plays, points: 1, script: 'games.py:bisect'}"


def played(folder, program, script=BISECT):
    return trying(folder, SCRIPTED, program, files={"games.py": script})


def test_a_script_plays_a_right_program_to_its_end(tmp_path):
    assert played(tmp_path, GAME).score == 1


def test_a_failed_assert_shows_its_words_and_the_dialogue(tmp_path):
    said = report(played(tmp_path, GAME.replace("guess < secret", "guess > secret")))
    assert "Seven guesses did not find the number." in said and "typed 50" in said, said


@pytest.mark.parametrize(
    ("program", "words"),
    [
        (GAME.replace("Guess: ", "Number? "), "asked for input"),
        ("print('Hello')", "ended"),
        (GAME.replace("int(input", "(input"), "TypeError"),
    ],
)
def test_an_expect_that_cannot_be_met_fails_at_once(program, words, tmp_path):
    graded = played(tmp_path, program, BISECT.replace('"Guess: ")', '"Guess: ", timeout=900)'))
    assert graded.score == 0 and words in report(graded)


def test_a_script_written_for_bytes_works(tmp_path):
    script = """
def bisect(child):
    child.expect(b"Name: ")
    child.sendline(b"Ada")
    child.expect(rb"Hi, (\\w+)")
    assert child.match.group(1) == b"Ada"
    child.expect("More: ")
    child.sendeof()
    assert child.wait() == 3
"""
    program = "print('Hi,', input('Name: '))\ntry: input('More: ')\nexcept EOFError: exit(3)"
    assert played(tmp_path, program, script).score == 1


def test_a_fault_in_a_script_is_the_authors_with_its_line(tmp_path):
    with pytest.raises(GraderError, match=r"games\.py, line 7: .* NameError"):
        played(tmp_path, GAME, BISECT.replace("(low + high)", "(lo + high)"))


@pytest.mark.parametrize("verdict", ["False", "0", "False, 'No.'"])
def test_a_script_can_return_its_failure(verdict, tmp_path):
    assert played(tmp_path, GAME, f"def bisect(child): return {verdict}").score == 0


def test_a_spawn_that_was_left_in_is_the_authors_error(tmp_path):
    script = "from pexpect import spawn\ndef bisect(child: spawn):\n    spawn('true')"
    with pytest.raises(GraderError, match=r"games\.py, line 3: .* Delete this spawn"):
        played(tmp_path, GAME, script)


@pytest.mark.parametrize(("text", "score"), [("b,a", 1), ("a,a", 0)])
def test_a_checker_can_read_what_the_program_wrote(text, score, tmp_path):
    case = "- {name: writes, points: 1, io: {checker: 'c.py:both'}}"
    checker = "def both(files): return sorted(files['o.csv'].split(',')) == ['a', 'b']"
    program = f"open('o.csv', 'w').write({text!r})"
    assert trying(tmp_path, case, program, files={"c.py": checker}).score == score


def test_the_program_cannot_read_the_script(tmp_path):
    program = f"print(open({str(tmp_path / 'games.py')!r}).read())"
    said = report(played(tmp_path, program))
    assert "Error" in said and "Seven guesses" not in said


FACTORS = """
def factors(stdin, stdout):
    a, b = map(int, stdout.split()) if stdout.replace(" ", "").strip().isdigit() else (0, 0)
    if a * b != int(stdin):
        return False, f"{a} times {b} is not {stdin.strip()}."
    return (0.5, "1 is no proper factor.") if 1 in (a, b) else True
"""


@pytest.mark.parametrize(
    ("printed", "score", "words"),
    [
        ("3 4", 2, ""),
        ("6 2", 2, ""),
        ("1 12", 1, "1 is no proper factor."),
        ("5 2", 0, "5 times 2 is not 12."),
    ],
)
def test_a_checker_gives_a_fraction_and_a_message(printed, score, words, tmp_path):
    case = "- {name: splits, points: 2, io: {stdin: '12', checker: 'check.py:factors'}}"
    graded = trying(tmp_path, case, f"print({printed!r})", files={"check.py": FACTORS})
    assert graded.score == score and words in report(graded)


def test_a_fault_in_a_checker_is_never_the_students_zero(tmp_path):
    case = "- {name: splits, points: 2, io: {stdin: '12', checker: 'check.py:factors'}}"
    with pytest.raises(GraderError, match=r"check\.py, line 2: .* ValueError"):
        trying(tmp_path, case, "print('1 2 3')", files={"check.py": FACTORS})


@pytest.mark.parametrize(("body", "score"), [("[2, 1]", 1), ("[1, 2]", 1), ("[1, 1]", 0)])
def test_a_checker_of_a_call_may_only_assert(body, score, tmp_path):
    case = "- {name: mixes, points: 1, call: {function: f, args: [[1, 2]], checker: 'c.py:same'}}"
    checker = "def same(args, value):\n    assert sorted(value) == args[0], 'Not the same items.'"
    graded = trying(tmp_path, case, f"def f(x): return {body}", files={"c.py": checker})
    assert graded.score == score and ("Not the same items." in report(graded)) == (not score)


def generated(args):
    return f"- {{name: drawn, points: 1, call: {{function: f, generate: {{args: {args}}}}}}}"


def test_a_failing_call_is_shrunk(tmp_path):
    case = generated("{numbers: {integer: [-500, 500], count: [8, 20]}}".replace("8", "1"))
    wrong = "def f(numbers): return max([0, *numbers]) if len(numbers) < 3 else min(numbers)"
    graded = trying(tmp_path, case, wrong, "def f(numbers): return max(numbers)")
    assert "f([-1])" in report(graded)


def test_a_failing_stdin_is_shrunk(tmp_path):
    case = "- {name: sums, points: 1, io: {stdin: [{integer: [0, 900], count: [1, 40]}]}, seed: 3}"
    right = "import sys\nprint(sum(map(int, sys.stdin)))"
    wrong = "import sys\nprint(sum(n for n in map(int, sys.stdin) if n < 100))"
    said = report(trying(tmp_path, case.replace(", seed: 3", ""), wrong, right))
    assert "expected 100 got 0" in said.replace('"', "")


def test_draws_of_decimals_and_tuples_keep_their_types(tmp_path):
    case = generated(
        "{points: {tuple: [{decimal: [0, 1]}, {text: {letters: ab, length: [0, 3]}}]}}"
    )
    right = "def f(point): return True"
    typed = "def f(p): return type(p) is tuple and type(p[0]) is float and len(p[1]) < 4"
    assert trying(tmp_path, case, typed, right).score == 1


def test_the_authors_function_draws_the_arguments(tmp_path):
    draw = "def pair(chance):\n    n = chance.randint(1, 50)\n    return n * 7, 7"
    right, files = "def f(a, b): return a // b", {"d.py": draw}
    case = generated("'d.py:pair'")
    assert trying(tmp_path, case, "def f(a, b): return -(-a // b)", right, files=files).score == 1
    assert trying(tmp_path, case, "def f(a, b): return a % b", right, files=files).score == 0
