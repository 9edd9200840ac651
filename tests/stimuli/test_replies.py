"""Whatever a child sends back, reading it gives a verdict and never a traceback."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st
from in_process import words

from grader.execution.records import Job, Run
from grader.languages.python.program import PythonProgram
from grader.model.assignment import Language, Trial
from grader.model.checks import Call
from grader.model.finding import Finding
from grader.model.source import Source
from grader.stimuli import calls
from grader.stimuli.context import TrialContext

KEYS = "raised message frames bases defined error fields $any $tuple $set $dict $object".split()
KEYS += "$bytes $enum $float $fraction $iterator $opaque".split()
LEAVES = st.sampled_from(["f", "main.py", "", 1, 10**400, -1, None, True]) | st.floats() | st.text()
VALUES = st.recursive(
    LEAVES,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner),
    max_leaves=8,
)
LINES = VALUES.map(lambda value: json.dumps(value).encode()) | st.binary(max_size=12)
CALLS = [
    Call("f", ["x"], "[1]\n[2]", '[1.5]\n[{"$any":[[1],"a"]}]'),
    Call("f", ["x"], "[1]\n[2]", '[{"$set":[1.5]}]\n{"exception":{"type":"f","message":"a"}}'),
    Call("f", ["x"], "[[1]]", "[null,[2]]", in_place=True),
    Call("f", ["x"], "[1]\n[1]", each_of='["a",2]'),
]


class Replaying(TrialContext):
    """Stands in for the child, which is the thing that may send anything."""

    def __init__(self, check, run):
        program = PythonProgram(
            Language("python"), Source("main.py", {"main.py": ""}), None, [check]
        )
        super().__init__(program, None, Trial(check, {}))
        self._run = run
        program.is_stub = lambda function: False

    def job(self, launch, stdin="", demands=()):
        return Job({})

    def run(self, job):
        return self._run


@settings(max_examples=600)
@given(
    st.sampled_from(CALLS), st.booleans(), st.lists(LINES, max_size=4), st.sampled_from([0, 1, -11])
)
def test_any_reply_gives_a_verdict(check, loaded, lines, status):
    replies = b"".join(line + b"\n" for line in [b"{}"] * loaded + lines)
    run = Run(status, None, "", "", replies, 0)
    context = Replaying(check, run)
    for finding in (calls.judge(check, context).finding, context.program.crash(run)):
        assert finding is None or (isinstance(finding, Finding) and words(finding))
    assert all(".." not in name.split("/") for name in run.collected())
