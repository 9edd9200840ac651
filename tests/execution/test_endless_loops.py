"""A loop is stopped early only if it can be proved never to end."""

import ast
import random

import pytest
from in_process import report, trying

from grader.execution.inside.python_counters import Counters, stay_on_their_side
from grader.model.finding import Reason

pytestmark = pytest.mark.slow

RUN = '- {name: a, points: 1, io: {stdin: "1\\n", stdout: "done\\n"}}\n'
ENDLESS = {
    "i, n = 0, 3\nwhile i < n:\n    x = [i]": "In it, i and n never change.",
    "i = 0\nwhile i < 5:\n    i = (i + 1) % 3": "with everything as it was before.",
    "def f(v):\n    return v[0]\nv = [1]\nwhile f(v):\n    v.append(v.pop())": "v never changes.",
    "class A:\n    n = 1\na = A()\nwhile a.n:\n    a.n = 1": "a never changes.",
    "i = n = 0\nwhile i < 5:\n    n += 1": "nothing changed that could stop it. In it, i never",
    "v, w = [1], []\nwhile v:\n    w.append(v[0])": "In it, v never changes.",
    "i, s = 0, 'abc'\nwhile i != len(s):\n    i += 2": "i moves away from the value that would",
    "i = t = 0\nwhile i < 5:\n    t = t + i * i\n    i -= 1": "i moves away from",
    "x = 0.0\nwhile 1 != x:\n    x += 0.1": "x moves away from",
    # It must not be able to catch what stops it.
    'print("done")\ntry:\n    while True:\n        pass\nexcept:\n    pass': "never ends",
}
# Each runs long enough to be looked at, with all that it shows of itself unchanged.
ENDING = [
    "import itertools\nit = itertools.repeat(1, 3_000_000)\nwhile next(it, 0):\n    pass",
    "import random\nwhile random.random() > 1e-6:\n    pass",
    "import time\nend = time.process_time() + 0.2\nwhile time.process_time() < end:\n    pass",
    "class S(list):\n    pass\ns = S(range(2_000_000))\nwhile s:\n    s.pop()",
    "n = 0\ndef more():\n    global n\n    n += 1\n    return n < 1e6\nwhile more():\n    pass",
    "def more(seen=[0]):\n    seen[0] += 1\n    return seen[0] < 1e6\nwhile more():\n    pass",
    "def f():\n    n = 0\n    def g():\n        nonlocal n\n        n += 1\n        return n < "
    "1e6\n"
    "    return g\ng = f()\nwhile g():\n    pass",
    "class A:\n    n = 0\n    def go(self):\n        A.n += 1\n        return A.n < 5e5\n"
    "a = A()\nwhile a.go():\n    pass",
    "for _ in [0] * 1_000_000:\n    i = 0\n    while i < 2:\n        i += 1",
    "def g():\n    while True:\n        yield 1\nfor _ in zip(g(), range(2_000_000)):\n    pass",
    "import threading\nstop = []\nthreading.Timer(0.2, stop.append, [1]).start()\n"
    "while not stop:\n    pass",
    "i = 0\nwhile i < 1e6:\n    i += 1",
    "i = 2_000_000\nwhile i != 0:\n    i -= 2",
    "i, n = 1, 0\nwhile i > n:\n    i += 1\n    n += 2 if i > 5e5 else 0",
    "i = 1\nwhile i > 0:\n    i += 1\n    if i > 1e6:\n        break",
    "i, by = 1, 500_000\nwhile i > 0:\n    i += by\n    by -= 1",
    "v = w = []\nwhile len(v) < 1e6:\n    w.append(1)",
    "n = 0\ndef more():\n    return n < 1e6\nwhile more():\n    n += 1",
    "i, odd = 0, 0\nwhile i < 4e5:\n    odd = not odd\n    i += 3 if odd else -2",
    "x = y = 1\ntry:\n    while True:\n        y += 1\n        x += 1 // (1_000_000 - y)\n"
    "except ZeroDivisionError:\n    pass",
    "i = 1\nwhile i > 0:\n    i += 1 if i < 1e6 else -i",
    "while True:\n    from random import random\n    if random() < 1e-5:\n        break",
]


@pytest.mark.parametrize(("program", "words"), ENDLESS.items())
def test_a_loop_whose_state_repeats_is_stopped(tmp_path, program, words):
    grade = trying(tmp_path, RUN, program)
    finding = grade.results[0].finding
    assert finding.reason is Reason.ENDLESS_LOOP
    assert finding.places[0].code.startswith("while")
    assert words in report(grade)


@pytest.mark.parametrize("program", ENDING)
def test_a_loop_that_does_end_is_left_alone(tmp_path, program):
    grade = trying(tmp_path, RUN, f'{program}\nprint("done")\n', top="limits: {cpu_seconds: 20}")
    assert grade.full_marks, report(grade)


def test_among_many_calls_the_endless_one_is_named(tmp_path):
    right = "def f(n):\n    return n\n"
    draws = "{count: 5000, args: {k: {integer: [0, 600]}}}"
    cases = f"- {{name: a, points: 1, call: {{function: f, generate: {draws}}}}}\n"
    wrong = "def f(n):\n    while n == 333:\n        pass\n    return n\n"
    said = report(trying(tmp_path, cases, wrong, right))
    assert "f did not return. This loop never ends" in said
    assert "called f(333)" in said


def test_a_loop_that_cannot_be_proved_endless_is_traced(tmp_path):
    program = "i = n = 0\nwhile i < 5:\n    n = abs(n) + 1\nprint(n * 'x', i ** 7)\n"
    said = report(trying(tmp_path, RUN, program, top="limits: {cpu_seconds: 0.3}"))
    assert "look at p.py, line 2" in said
    assert "In the passes that we compared, i never changed." in said


def test_no_counting_loop_that_ends_is_called_endless():
    """Random loops over small numbers, followed from their first pass and compared with a run."""
    chance, proved = random.Random(0), 0

    def name():
        return chance.choice("abc")

    def term():
        return chance.choice([name(), str(chance.randint(-3, 9))])

    def test():
        return f"{name()} {chance.choice(['<', '>', '!=', '<=', '=='])} {term()}"

    for _ in range(2000):
        forms = ["{0} += {1}", "{0} -= {1}", "{0} = {0} + {1}", "{0} = {1}", "if {2}: {0} += {1}"]
        body = [chance.choice(forms).format(name(), term(), test()) for _ in range(3)]
        condition = chance.choice([test(), f"{test()} and {test()}", f"{test()} or {test()}"])
        loop = f"while {condition}:\n" + "".join(f"    {line}\n" for line in body)
        start = {each: chance.randint(-40, 40) for each in "abc"}
        counters, scope, passes = Counters(ast.parse(loop).body[0]), dict(start), []
        step, is_proved = compile(loop.replace("while", "if", 1), "", "exec"), False
        for _ in range(300):
            if not eval(condition, {}, scope):
                assert not is_proved, (start, loop)
                break
            state = {key: value for key, value in scope.items() if key not in counters.names}
            passes.append((state, counters.read(scope)))
            if not is_proved and (alike := [n for n, p in enumerate(passes[:-1]) if p[0] == state]):
                is_proved = stay_on_their_side([readings for _, readings in passes[alike[-1] :]])
            exec(step, {}, scope)
        proved += is_proved and bool(counters.compared)
    assert proved > 10


def test_proved_loops_cost_a_slow_case_none_of_its_time(tmp_path):
    cases = "".join(RUN.replace("name: a", f"name: a{n}") for n in range(5))
    cases += '- {name: slow, points: 1, io: {stdin: "2\\n", stdout: "done\\n"}}\n'
    program = "import time\nn = input()\nwhile n == '1':\n    pass\n"
    program += "while time.process_time() < 0.6:\n    pass\nprint('done')\n"
    assert trying(tmp_path, cases, program).score == 1
