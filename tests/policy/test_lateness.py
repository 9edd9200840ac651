"""Days late, penalties, and the policy's file."""

from datetime import datetime, timedelta, timezone

import pytest
from hypothesis import given
from hypothesis import strategies as st

from grader.model.assignment import ManualCase
from grader.model.errors import GraderError
from grader.policy import lateness, policy_file, times
from grader.policy.lateness import Policy
from grader.policy.mark import Adjustment, Mark
from grader.reports import mark_words

DUE = times.parse("2027-03-11T23:59:00-05:00")
POLICY = Policy(DUE, 15, 10, DUE + timedelta(3))
FILE = "format: 1\ndue: 2027-03-11T23:59:00-05:00\n"


@pytest.mark.parametrize(
    ("submitted", "extension", "days", "percent"),
    [
        ("2027-03-01 10:00:00.500000000 Z", 0, 0, 0),
        ("2027-03-12 05:14:00.000000000 Z", 0, 0, 0),
        ("2027-03-12 05:14:01.000000000 Z", 0, 1, 10),
        ("2027-03-11 21:14:01.000000000 -08:00", 0, 1, 10),
        ("2027-03-13T00:14:00-05:00", 0, 1, 10),
        ("2027-03-13T00:15:00-05:00", 0, 2, 20),
        ("2027-03-13T00:15:00-05:00", 0.5, 1, 10),
        ("2027-03-13T00:15:00-05:00", 2, 0, 0),
        ("2027-03-15T00:14:00-05:00", 0, 3, 30),
        ("2027-03-15T00:15:00-05:00", 0, 4, 100),
        ("2027-03-15T00:15:00-05:00", 1, 3, 30),
    ],
)
def test_each_day_begun_counts(submitted, extension, days, percent):
    late = lateness.judge(POLICY, times.parse(submitted), timedelta(extension))
    assert (late.days, late.percent) == (days, percent)


@given(
    st.integers(0, 10**6), st.integers(-(10**6), 10**7), st.integers(0, 10**6), st.integers(-12, 14)
)
def test_later_work_never_scores_more_and_the_zone_changes_nothing(cents, seconds, more, zone):
    def mark(moment):
        late = lateness.judge(Policy(DUE, 5, 7.5), moment, timedelta())
        return Mark(cents / 100, 10**4, lateness=late)

    moment = DUE + timedelta(seconds=seconds)
    first = mark(moment)
    assert 0 <= mark(moment + timedelta(seconds=more)).score <= first.score <= cents / 100
    assert mark(moment.astimezone(timezone(timedelta(hours=zone)))).score == first.score
    assert -1e-9 < cents * first.lateness.percent / 10**4 - first.penalty < 0.01


def test_the_penalty_takes_manual_points_too_and_an_override_stands():
    late = lateness.judge(POLICY, datetime(2027, 3, 13, 12, tzinfo=timezone.utc), timedelta())
    mark = Mark(80, 90, [ManualCase("Essay", 10)], Adjustment(), late)
    assert (mark.score, mark.waiting) == (None, ["Essay"])
    assert mark._replace(adjustment=Adjustment(points={"Essay": 0})).score == 64
    assert mark._replace(adjustment=Adjustment(override=0)).score == 0
    assert list(mark_words.sums(mark._replace(adjustment=Adjustment(points={"Essay": 7.5})))) == [
        ("Program", "80/90"),
        ("Essay", "7.5/10"),
        ("Raw score", "87.5/100"),
        ("Late penalty", "-17.5"),
        ("Score", "70/100"),
    ]
    assert mark_words.lateness(late) == (
        "Submitted 2027-03-13 07:00:00 UTC-05:00, and due 2027-03-11 23:59:00 UTC-05:00. "
        "That counts as 2 days late, which costs 20% of the score earned."
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_policy_reads_the_same_however_saved_and_when_frozen(tmp_path, encoding):
    text = f'{FILE}grace_minutes: 15\nlate: {{percent_per_day: 10}}\ncutoff: "2027-03-15 04:59Z"\n'
    (tmp_path / "p.yaml").write_bytes(text.replace("\n", "\r\n").encode(encoding))
    assert policy_file.read(tmp_path / "p.yaml") == POLICY == lateness.thaw(lateness.freeze(POLICY))


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("format: 1\ndue: 2027-03-11T23:59:00\n", ":2: due has no zone"),
        ("format: 1\ndue: 2027-03-11\n", ":2: due must be a real date with its time and zone"),
        ("format: 1\ndue: 2027-02-30T23:59:00Z\n", ":2: due must be a real date"),
        ("format: 1\nlate: {percent_per_day: 10}\n", ":2: late has no effect without due"),
        (FILE + "late: {percent_per_day: 110}\n", ":3: percent_per_day must be at most 100"),
        (FILE + "late: {percent_per_day: 7,5}\n", ":3: "),
        (FILE + "cutoff: 2027-03-10T00:00:00Z\n", ":3: cutoff is earlier than due"),
        (FILE + "cut_off: 2027-03-20T00:00:00Z\n", ":3: Unknown key cut_off. Did you mean cutoff?"),
        (FILE + "due: 2027-03-20T00:00:00Z\n", ":3: The key due is already on line 2"),
        (FILE + "timezone: America/NewYork\n", ":3: .* Did you mean America/New_York?"),
        (FILE + "attempts: 0\n", ":3: attempts must be at least 1"),
        ("format: 2\nattempts: 1\n", ":1: format must be 1"),
        ("format: 1\n", ":1: The policy is empty"),
        ("- 1\n", ":1: the file must be a mapping"),
    ],
)
def test_a_bad_policy_is_refused_with_its_line(tmp_path, text, words):
    (tmp_path / "p.yaml").write_text(text)
    with pytest.raises(GraderError, match=f"p.yaml{words}"):
        policy_file.read(tmp_path / "p.yaml")
