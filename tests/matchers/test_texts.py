"""Texts differ unless an option says that the difference does not count."""

import pytest
from hypothesis import given
from hypothesis import strategies as st
from in_process import words

from grader.matchers import files, lines, phrase, screen, text
from grader.matchers.options import Options
from grader.model.assignment import Tolerance
from grader.reports import evidence

TEXTS = st.text("aA1-. \n#", max_size=7)
IGNORES = st.lists(st.sampled_from(["case", "spacing", "punctuation", "order"]), unique=True)


def trimmed(output):
    return "\n".join(line.rstrip() for line in output.split("\n")).rstrip("\n")


@given(TEXTS, TEXTS)
def test_no_matcher_passes_unequal_texts(one, other):
    equal = trimmed(one) == trimmed(other)
    assert (text.match(one, other, Options()) is None) == equal
    assert (files.match({"f": one}, {"f": other}, Options()) is None) == equal
    assert (text.match(one, other, Options(exact=True)) is None) == (one == other)
    expected = screen.whole_lines(one, waiting=False)
    same_lines = trimmed(one).lstrip("\n") == trimmed(other).lstrip("\n")
    assert (screen.match_lines(expected, other, False, [], Options()) is None) == same_lines


@given(
    st.sampled_from(["{}", "Balance: {}", "({})", "x={}", "It is {}.", "1, {}"]),
    st.sampled_from(["5", "$5", ".5", "0.5", " 5", "x", "inf"]),
    IGNORES,
)
def test_no_ignore_loses_a_minus_sign(form, number, ignore):
    negative, positive = form.format(f"-{number}"), form.format(number)
    options = Options(ignore)
    assert text.match(negative, positive, options) and text.match(positive, negative, options)


@given(st.lists(st.integers(0, 30), max_size=3), st.lists(st.integers(0, 30), max_size=3), IGNORES)
def test_no_ignore_runs_two_numbers_together(one, other, ignore):
    texts = (", ".join(map(str, each)) for each in (one, other))
    assert (text.match(*texts, Options(ignore)) is None) == (one == other)


@pytest.mark.parametrize("ignore", [[], ["case", "spacing", "punctuation"]])
@pytest.mark.parametrize(
    ("wanted", "inside", "apart"),
    [
        ("25", ["0.25", ".25", "25.5", "125", "-25", "250", "25e3", "25,000", "-$25"], "25, 30."),
        ("000", ["1,000"], "x 000"),
        ("##", ["###", "a ###"], "a ## b"),
        ("$5", ["-$5", "$55"], "Pay $5."),
        ("*_*", ["*_*_", "**_*"], "[*_*]"),
    ],
)
def test_a_phrase_is_never_part_of_a_longer_number_or_run(wanted, inside, apart, ignore):
    assert [line for line in inside if lines.occurrences(wanted, line, Options(ignore))] == []
    assert phrase.match(wanted, f"first\n{apart}", Options(ignore)) is None


@pytest.mark.parametrize(
    ("expected", "got", "options", "passes"),
    [
        (
            "well-known - fact",
            "Well known fact!",
            Options(["case", "spacing", "punctuation"]),
            True,
        ),
        ("1,000", "1000", Options(["punctuation"]), True),
        ("a\nb\nb", "b\na\nb", Options(["order"]), True),
        ("a\nb\nb", "b\na\na", Options(["order"]), False),
        ("d: 5.0 m", "d: 4.9995 m", Options(tolerance=Tolerance(0.001)), True),
        ("d: 5.0 m", "d: 5.01 m", Options(tolerance=Tolerance(0.001)), False),
        ("d: 5.0 m", "d: 5 km", Options(tolerance=Tolerance(0.001)), False),
        ("10.0\n9.0", "9.0001\n9.9999", Options(["order"], Tolerance(0.001)), True),
        ("1e6", "1000001", Options(tolerance=Tolerance(relative=1e-5)), True),
    ],
)
def test_each_option(expected, got, options, passes):
    assert (text.match(expected, got, options) is None) == passes


def test_many_lines_are_aligned_so_that_one_missing_line_is_one_row():
    expected = [f"row {n}" for n in range(100)]
    got = expected[:50] + expected[51:53] + ["surplus"] + expected[53:]
    finding = text.match("\n".join(expected), "\n".join(got), Options())
    assert words(finding).startswith("Line 51 of the output")
    rows = [(line.label, line.text) for line in evidence.lines(finding)]
    assert [row for row in rows if row[0] in ("missing", "extra")] == [
        ("missing", "row 50"),
        ("extra", "surplus"),
    ]
