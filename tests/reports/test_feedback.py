"""The words that a student reads for each kind of failure, and the order in which they come."""

import pytest
from helpers import edited
from in_process import grade, issues, prepared, report

from grader.reports import layout

WON = "A game that is won"
EXAMPLE = "The handout's example"
ASSERTS = "can_match passes the handout's five asserts"
SANITIZERS = "Right answers with no memory error or undefined behaviour"
KEPT = "words[kept] = words[i];"


def said(name, only, *replacements):
    return report(grade(name, edited(name, *replacements), only))


@pytest.mark.parametrize(
    ("only", "replacement", "words"),
    [
        (
            WON,
            ("    print(clue)", "    print(clue[::-1])"),
            'The clue is wrong. file common5.txt holds "chair" on each of its 849 lines '
            "printed ROUND 1! Your guess: typed crate printed __♥♡♥ ROUND 2! Your guess: "
            "expected ♥♡♥__ got __♥♡♥ ^ look at wordle.py, line 79, in playRound print(clue[::-1])",
        ),
        (WON, ('print(f"ROUND {number}!")', "pass"), "The ROUND line is missing."),
        (
            "The messages are worded exactly",
            ("was {hiddenWord}!", "was {hiddenWord} !"),
            'got Yes, the word was chair ! ^ note at the mark, expected "!" but got a space',
        ),
        (
            WON,
            ("print(clue)", "print(clue[5])"),
            "at wordle.py, line 79, in playRound print(clue[5]) error IndexError",
        ),
        (
            WON,
            ("def gameWon(clue: str) -> bool:", "def gameWon(clue: str) -> bool"),
            "at wordle.py, line 68 def gameWon(clue: str) -> bool error SyntaxError",
        ),
        (
            "gameWon",
            ("gameWon", "game_won"),
            "You have one named game_won: did you mean gameWon?",
        ),
        (
            "isValidWord",
            ("return word in validWords", "while True: pass"),
            "isValidWord did not return. It was still running when its time ran out. Look for a "
            'loop that never ends. called isValidWord("crate",',
        ),
        (
            "readFileToList reads a file with no newline at its end",
            ("line.strip()", "line[:-1]"),
            'file three.txt holds "crate\\nsweep\\nblock" called readFileToList("three.txt") '
            'expected ["crate", "sweep", "block"] got ["crate", "sweep", "bloc"]',
        ),
        (
            "createClue on the handout's examples",
            ('EXACT = "♥"', 'EXACT = "❤"'),
            "expected ♥ (U+2665 BLACK HEART SUIT) but got ❤ (U+2764 HEAVY BLACK HEART)",
        ),
        (
            "createClue on every pattern of equal letters",
            ("guess.index(letter)", "4 - guess[::-1].index(letter)"),
            "of 115,975 inputs; this is the simplest",
        ),
        (
            "mypy",
            ("ROUNDS = 6", "ROUNDS: int = 6\nNAME: int = 'x'"),
            "mypy found 1 error. To see it, run: mypy wordle.py at wordle.py, line 6",
        ),
    ],
)
def test_a_python_failure_is_explained(only, replacement, words):
    text = said("wordle", only, replacement)
    assert words in text
    assert "Run it again: python run_grader.py my_folder -a wordle --only" in text
    assert "grader/" not in text


@pytest.mark.parametrize(
    ("only", "replacement", "words"),
    [
        (
            EXAMPLE,
            ("int kept = 0;", "int kept = 0"),
            "does not compile. A semicolon is probably missing, on this line or the one before. "
            "at filter.cpp, line 54",
        ),
        (EXAMPLE, ("return here;", "return true;"), "An assert in your program was false"),
        (
            EXAMPLE,
            (KEPT, "*(volatile int *)8 = 0;"),
            "----- printed Possible guesses after at filter.cpp, line 56 *(volatile int *)8 = 0;",
        ),
        (
            EXAMPLE,
            (KEPT, "words[kept] = guess.substr(9);"),
            "at filter.cpp, line 56 words[kept] = guess.substr(9); error std::out_of_range",
        ),
        (
            SANITIZERS,
            ("int kept = 0;", "int kept = 0; char past = guess[7];"),
            "It used an index that is outside an array or a string.",
        ),
        (
            "No words and no guesses",
            ('": " << count', '":" << count'),
            "expected Possible guesses after : 0 got Possible guesses after :0 ^ note at the mark, "
            'expected a space but got "0"',
        ),
    ],
)
def test_a_cpp_failure_is_explained(only, replacement, words):
    assert words in said("filter", only, replacement)


def test_a_character_is_named_only_if_it_could_be_taken_for_another():
    def labels(*arguments, **options):
        return [line.label for line in layout.difference(*arguments, **options)]

    assert "note" not in labels("__♡__", "__♡♡_")
    assert "note" not in labels("_____", "♥____", familiar="♥♡_")
    assert "note" in labels("♥____", "❤____", familiar="♥♡_")
    assert "note" in labels("it's", "it\u2019s")


def test_an_assert_that_stops_every_run_is_reported_under_the_function_that_it_tests():
    assert issues(grade("filter", edited("filter", ("return here;", "return true;")))) == [ASSERTS]


def test_two_separate_mistakes_stay_apart_and_the_costlier_leads():
    graded = grade(
        "wordle",
        edited("wordle", ("ROUNDS = 6", "ROUNDS = 7"), ("line.strip()", "line[:-1]")),
    )
    assert issues(graded) == [
        "A game that is lost",
        "readFileToList reads a file with no newline at its end",
    ]
    assert {result.mistake for result in graded.results} == {
        "",
        "a round too many",
        "the last word loses a letter",
    }


def test_a_mistake_keeps_its_name_when_a_second_one_breaks_the_games_further():
    text = edited("wordle", ("random.choice(words)", '"knoll"'), ("    print(clue)\n", ""))
    assert 'known mistake: the hidden word is always "knoll"' in report(grade("wordle", text))


def test_the_simplest_case_of_a_function_leads_and_carries_the_name():
    graded = grade("filter-python", edited("filter-python", ("range(5)", "range(4)")))
    assert issues(graded) == [ASSERTS]
    assert "known mistake: the last letter is never checked" in report(graded)
    # Five answers of yes or no are too little to tell one mistake from another.
    assert not any(result.mistake for result in graded.visible_results)


@pytest.mark.parametrize(("name", "least"), [("wordle", 12), ("filter", 8), ("filter-python", 8)])
def test_no_hint_gives_away_a_line_of_the_solution(name, least):
    assignment = prepared(name)
    code = [line.strip() for line in assignment.reference.text.split("\n") if len(line) > 24]
    assert len(assignment.mistakes) >= least
    assert not [line for line in code for mistake in assignment.mistakes if line in mistake.hint]


def test_a_report_is_the_same_every_time():
    text = edited("wordle", ("random.choice(words)", "random.choice([*words, str({1, 'a', 'b'})])"))
    assert report(grade("wordle", text, "chooseHidden")) == report(
        grade("wordle", text, "chooseHidden")
    )


def test_a_missing_return_is_pointed_out_beside_the_wrong_answer():
    words = "warning filter.cpp, line 61: a function can end here without returning its value"
    assert words in said("filter", EXAMPLE, ("    return kept;\n", "\n"))
    assert "warning" not in said("filter", EXAMPLE, ("return kept;", "return 0;"))
