"""From outcomes to a score, with nothing run."""

from hypothesis import given
from hypothesis import strategies as st

from grader.grading import verdicts
from grader.grading.examine import Examination
from grader.model.assignment import Case, Trial
from grader.model.checks import Io
from grader.model.finding import Finding, Outcome, Reason
from grader.model.grade import Grade
from grader.reports import sentences

WRONG = Finding(Reason.GARBLED)


def case(name, **keys):
    return Case(name, (), [Trial(Io(""), {})], **keys)


def grade(cases, fractions):
    outcomes = {
        each.name: Outcome() if share == 1 else Outcome(WRONG, share)
        for each, share in zip(cases, fractions, strict=True)
    }
    results = verdicts.judge(cases, Examination(outcomes))
    return Grade("a", "A", results, results)


def test_the_cap_comes_before_the_deductions_and_the_floor_is_0():
    cases = [case("a", points=90), case("b", cap=40), case("c", deduct=25), case("d", deduct=25)]
    assert grade(cases, [1, 0, 0, 1]).score == 15
    assert grade(cases, [1, 0, 0, 0]).score == 0


def test_each_gate_must_be_passed():
    cases = [case("a"), case("b"), case("c"), case("d", points=1, needs_any=[["a", "b"], ["c"]])]
    assert [grade(cases, [*gates, 1]).score for gates in ([0, 1, 1], [1, 1, 0], [0, 0, 1])] == [
        1,
        0,
        0,
    ]


@given(st.lists(st.tuples(st.sampled_from([0.1, 1, 3]), st.floats(0, 1)), min_size=1, max_size=5))
def test_only_passing_everything_gives_full_marks_and_more_never_earns_less(pairs):
    cases = [case(str(n), points=points) for n, (points, _) in enumerate(pairs)]
    shares = [share for _, share in pairs]
    graded = grade(cases, shares)
    assert graded.full_marks == all(share == 1 for share in shares)
    assert 0 <= graded.score <= grade(cases, [1, *shares[1:]]).score <= graded.max_score


def test_every_reason_has_words():
    assert set(sentences.SENTENCES) == set(Reason)
