"""Each sample gets the grade that it declares, and that grade is a fair one.

A sample's name starts with the kind of its mistake, which sets the bounds on its score.
"""

import collections

import frozen
import pytest
from in_process import CORES, prepared

from grader.assignment import catalog
from grader.assignment.samples import load_samples
from grader.grading import engine
from grader.reports import view
from grader.submission.choose import Submission

pytestmark = pytest.mark.slow

BOUNDS = {
    "correct": (100, 100),
    "wording": (94, 99),
    "small case": (94, 99),
    "corner": (80, 99),
    "code rule": (80, 99),
    "repeats": (60, 90),
    "rounds": (60, 90),
    "every game": (40, 60),
    "stage 1": (40, 90),
    "C++ rule": (40, 97),
    "other": (1, 90),
    "several": (1, 68),
    "nothing": (0, 0),
}
ONE_CASE_ONLY = ("wording", "small case", "code rule", "C++ rule")
SAMPLES = [
    (name, sample)
    for name in ("wordle", "filter", "filter-python")
    for sample in load_samples(catalog.load(catalog.locate(name)))
]
each_sample = pytest.mark.parametrize(
    ("assignment", "sample"), SAMPLES, ids=[f"{name}: {sample.name}" for name, sample in SAMPLES]
)


def kind(sample):
    return sample.name.partition(":")[0]


@each_sample
def test_a_sample_gets_what_it_declares_and_that_is_fair(assignment, sample):
    grade = engine.grade(prepared(assignment), Submission(sample.source), CORES)
    assert sample.surprises(grade) == []
    assert frozen.verdicts(grade) == frozen.load()[f"{assignment}: {sample.name}"]

    least, most = BOUNDS[kind(sample)]
    assert least <= grade.score <= most
    if kind(sample) in ONE_CASE_ONLY:
        assert len(sample.fails) == 1
    # What a student is told before the hidden cases are published must not be a wrong guess.
    assert {result.mistake for result in grade.visible_results} <= {"", *sample.mistakes}
    # One mistake is one thing to fix, apart from any rule about the source that it breaks too.
    found = [i for i in view.view(grade, view.Invocation()).issues if i.case.result.kind != "rule"]
    assert len(found) <= 1 or kind(sample) in ("nothing", "several")


def test_there_are_enough_samples_and_no_two_are_the_same():
    kinds = collections.Counter(kind(sample) for _, sample in SAMPLES)
    assert kinds.keys() == BOUNDS.keys()
    assert kinds["correct"] >= 25
    assert kinds.total() - kinds["correct"] - kinds["nothing"] >= 50
    assert len({(name, repr(sample.source)) for name, sample in SAMPLES}) == len(SAMPLES)
