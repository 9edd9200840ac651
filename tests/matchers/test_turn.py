"""Which output carries meaning in a turn of Wordle, and which is the student's own business."""

import re

import pytest
from hypothesis import assume, given, settings
from hypothesis import strategies as st

from grader.assignment import catalog
from grader.matchers.options import Options
from grader.matchers.screen import searched_lines
from grader.matchers.turn import Reading
from grader.model.checks import Expect
from grader.reports.view import summary

SIGNALS = catalog.load(catalog.locate("wordle")).cases[1].trials[0].signals
FORGIVING = ("case", "spacing", "punctuation", "wording")
NEXT_ROUND = ("♥♡♥__", "ROUND 2!")
WIN = ("♥♥♥♥♥", "Yes, the word was chair!", "Congratulations, you won!")
LAYOUTS = [
    "{}",
    "Your clue: {}",
    "crate -> {} (5 guesses left)",
    "\x1b[32m{}\x1b[0m",
    "\x1b[H\x1b[2J____________\nRound 1: crate {}\n____________",
    "Round 1: {}",
    "_____\n{}",
    "{}\n♥ in place, ♡ elsewhere, _ absent",
]


def search(regexes, lines):
    return {
        (regex, line): [
            (*found.span(), "".join(filter(None, found.groups())))
            for found in re.finditer(regex, line, re.IGNORECASE)
        ]
        for regex in regexes
        for line in lines
    }


def only_empty_rows_and_lives_are_decoration(signal, shown, right, doubted):
    return doubted - {"_____", "♥♥♥♥♥"}, True


def complaint(output, expected=NEXT_ROUND, ignore=FORGIVING, earlier=(("ROUND line", "1"),)):
    reading = Reading(searched_lines(output), True, Options(ignore, signals=SIGNALS, search=search))
    expects = [Expect(text) for text in expected]
    finding = reading.judge(expects, set(earlier), only_empty_rows_and_lives_are_decoration)
    return finding and summary(finding)


@pytest.mark.parametrize(
    "output",
    [
        "['♥', '♡', '♥', '_', '_']\nROUND 2!\n",
        "| ♥ | ♡ | ♥ | _ | _ |\nround #2\n> ",
        "[♥][♡][♥][_][_]  (♥ right, ♡ close)\nROUND 2!\n",
        "c ♥\nr ♡\na ♥\nt _\ne _\nROUND 2!\n",
        "♥♡♥__ ROUND 2!\n",
        "♥\ufe0f♡♥\ufe0f__\r\n♥♥♥♥♥ ROUND 2! ♥♥♥♥♥\r\n",
        "♥♡♥__\nROUND 2! _____\nFill in _____\nRound 2, ♥♥♥♥♥ wins: ",
        "♥♡♥__\nToo bad, you lost a turn\nROUND 2! Your guess: ",
    ],
)
def test_any_layout_passes(output):
    assert complaint(output) is None


@pytest.mark.parametrize(
    ("output", "words"),
    [
        ("♥♡♥_♡\nROUND 2!\n", "The clue is wrong."),
        ("♥♡♥__\n♥♡♥_♡\nROUND 2!\n", "Beside the right clue"),
        ("♥♡♥_♡\n♥♡♥__\nROUND 2!\n", "Beside the right clue"),
        ("♥♡♥___\nROUND 2!\n", "The clue is missing."),
        ("c ♥\nr ♡\na ♥\nt _\ne ♡\nROUND 2!\n", "The clue is missing."),
        ("ROUND 2!\n♥♡♥__\n", "The clue is missing."),
        ("♥♡♥__\n", "The ROUND line is missing."),
        ("♥♡♥__\nROUND 20!\n", "The ROUND line is wrong."),
        ("♥♡♥__\nROUND 2!\nROUND 3!\n", "printed a ROUND line that does not belong here"),
        ("♥♡♥__\nToo bad, you lost.\n", "should come next, but your program printed a losing"),
    ],
)
def test_a_wrong_missing_or_extra_signal_is_caught(output, words):
    assert words in complaint(output)


def test_the_winning_clue_is_optional_and_the_second_ending_is_not():
    ending = "Yes, the word was chair!\nCongratulations, you won!\n"
    assert complaint(ending, WIN) is None
    assert "losing message" in complaint(ending + "Too bad, you lost.\n", WIN)
    assert "names the word" in complaint(ending + "The word was chair.\n", WIN)


@pytest.mark.parametrize(
    "line", ["Round 2!", "ROUND 2", "ROUND 2 !", "ROUND 2!!", "ROUND 2!X", "ROUND  2!"]
)
def test_a_slip_in_wording_counts_only_where_wording_does(line):
    assert complaint(f"♥♡♥__\n{line}\n") is None
    assert "not worded exactly" in complaint(f"♥♡♥__\n{line}\n", ignore=())


def test_a_clue_labelled_with_its_round_is_not_a_round_line():
    assert complaint("Round 1: ..... _____\n", ["_____"], earlier=()) is None


clues = st.text("♥♡_", min_size=5, max_size=5)


@settings(derandomize=True, deadline=None, database=None)
@given(clues, clues, st.sampled_from(LAYOUTS), st.sampled_from(["", " ", "  "]), st.text("♥♡_ :r2"))
def test_in_any_layout_a_clue_passes_exactly_when_it_is_right(right, printed, layout, gap, prompt):
    assume(printed not in ("_____", "♥♥♥♥♥") and (right != "_____" or not layout.startswith("_")))
    for clue in (right, printed):
        output = f"{layout.format(gap.join(clue))}\nROUND 2!\n{prompt}"
        assert (complaint(output, [right, "ROUND 2!"]) is None) == (clue == right)
