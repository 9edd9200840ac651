"""`verify` reports whatever would pass in silence."""

import pytest
from helpers import run_grader, write

pytestmark = pytest.mark.slow


def verified(folder, case, solution, language="python"):
    head = f"format: 1\nlanguage: {language}\nsubmission: {{file: p.py}}\nreference: p.py\n"
    write(folder, {"assignment.yaml": f"{head}cases:\n- {{name: a, points: 1, {case}}}\n"})
    return run_grader("verify", ".", cwd=write(folder, {"p.py": solution}))


@pytest.mark.parametrize(
    ("case", "solution", "words", "mended"),
    [
        ("io: {}", "open('out.txt', 'w').write('a')", 'It earns "a"', "io: {writes: out.txt}"),
        (
            "io: {}",
            "print(1)\nopen('out.txt', 'w').write('a')",
            "the reference writes out.txt, and no case looks at that file",
            "io: {writes: out.txt}",
        ),
        (
            "call: {function: f, args: [2]}",
            "def f(x):\n    print(x)\n    return x",
            "f prints, and no case looks at that",
            "call: {function: f, args: [2], prints: {any: true}}",
        ),
        (
            "call: {function: f, args: [[2]]}",
            "def f(x): x.pop()",
            "f changes its arguments",
            "call: {function: f, args: [[2]], in_place: true}",
        ),
        (
            "io: {}",
            "print(1)\nraise SystemExit('no')",
            "prints errors, and no case looks at them",
            "io: {stderr: {reference: true}, exit_status: 1}",
        ),
        (
            "call: {function: f}",
            "import random\ndef f(): return random.randint(1, 3)",
            "changes with the seed",
            "call: {function: f, returns_each_of: [1, 2, 3]}",
        ),
        (
            "io: {seed: 3}",
            "print(1)",
            "assignment.yaml:6: seed has no effect",
            "io: {}",
        ),
    ],
)
def test_a_blind_spot_is_a_fault_until_it_is_mended(tmp_path, case, solution, words, mended):
    ran = verified(tmp_path, case, solution)
    assert ran.status == 1 and words in ran.said, ran.said
    ran = verified(tmp_path, mended, solution)
    assert ran.status == 0, ran.said


def test_a_file_with_an_idle_key_still_grades_with_a_warning(tmp_path):
    ran = verified(tmp_path, "io: {sanitize: true}", "print(1)", "{run: 'python3 {file}'}")
    assert ran.status == 1 and "sanitize has no effect on a language that is given as" in ran.said
    ran = run_grader("p.py", "-a", ".", cwd=tmp_path)
    assert (ran.status, ran.score) == (0, 1)
    assert ran.err.startswith("Warning: assignment.yaml:6: sanitize has no effect")
