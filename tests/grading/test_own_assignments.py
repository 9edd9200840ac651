"""Kinds of assignment that no built-in uses: pairs, compiled dialogues and other languages."""

import pytest
from helpers import run_grader, write

from grader.assignment import loader
from grader.model.errors import AuthorError

pytestmark = pytest.mark.slow

HEAD = "format: 1\nlanguage: python\nsubmission: {file: a.py}\n"
GUESS = r"""
    #include <cstdio>
    #include <fstream>
    #include <iostream>
    int main() {
        int secret, guess;
        std::ifstream("secret.txt") >> secret;
        while (std::cout << "Guess: " && std::cin >> guess && guess != secret)
            std::cout << (guess < secret ? "Too low.\n" : "Too high.\n");
        std::cout << "Right!\n";
    }
"""
GUESS_IN_C_STYLE = r"""
    #include <stdio.h>
    int main() {
        int secret, guess;
        fscanf(fopen("secret.txt", "r"), "%d", &secret);
        puts("Welcome!");
        do {
            printf("Is it too low or too high? ");
            scanf("%d", &guess);
            puts(guess < secret ? "Too low." : guess > secret ? "Too high." : "Right!");
        } while (guess != secret);
    }
"""


def test_an_interactive_cpp_assignment(tmp_path):
    assignment = r"""
        format: 1
        language: cpp
        submission: {file: "*.cpp"}
        reference: guess.cpp
        files: {secret.txt: "42"}
        signals:
          answer: {regex: '^(too low|too high|right)\W*$'}
        cases:
          - name: from both sides
            points: 2
            session: [{send: "41"}, {send: "43"}, {send: "42"}, {end: true}]
          - name: at once
            points: 1
            files: {secret.txt: "7"}
            session: [{send: "7"}, {expect: "Right!"}, {end: true}]
    """
    both = GUESS.replace(r'"Too low.\n"', r'"Too low.\nToo high.\n"')
    files = {"assignment.yaml": assignment, "guess.cpp": GUESS}
    write(tmp_path, {**files, "c/main.cpp": GUESS_IN_C_STYLE, "both/main.cpp": both})
    assert run_grader("c", "-a", ".", cwd=tmp_path).score == 3
    ran = run_grader("both", "-a", ".", cwd=tmp_path)
    assert (ran.score, ran.failed) == (1, ["from both sides"])
    assert "typed 41" in ran.said
    assert "does not belong here" in ran.said


@pytest.mark.parametrize(
    ("file", "text", "commands"),
    [
        ("twice.pl", 'my $n = <STDIN>; print 2 * $n, "\\n";', ["--run", "perl {file}"]),
        (
            "twice.c",
            '#include <stdio.h>\nint main() { int n; scanf("%d", &n); printf("%d\\n", 2 * n); }',
            ["--build", "gcc {file} -o twice", "--run", "./twice"],
        ),
    ],
    ids=["perl", "c"],
)
def test_a_language_that_is_given_by_commands(file, text, commands, tmp_path):
    write(tmp_path, {file: text, f"wrong/{file}": text.replace("2 *", "2 +")})
    assert run_grader("new", file, "--out", "x", *commands, cwd=tmp_path).status == 0
    assert run_grader("record", "x", cwd=tmp_path, input="2\n").status == 0
    assert run_grader("verify", "x", cwd=tmp_path).status == 0
    ran = run_grader("wrong", "-a", "x", cwd=tmp_path)
    assert (ran.score, ran.failed) == (1, ["A first input"])
    assert "expected 6 got 5" in ran.said


@pytest.mark.parametrize("without", ["", "warden"])
@pytest.mark.parametrize("check", ["io: {stdin: a, stdout: a}", "session: [{expect: a}]"])
def test_a_command_that_does_not_start_is_blamed_on_its_owner(tmp_path, without, check):
    def grade(language):
        head = f"format: 1\nlanguage: {language}\nsubmission: {{file: a.txt}}\n"
        write(tmp_path, {"assignment.yaml": f"{head}cases: [{{name: a, points: 1, {check}}}]\n"})
        env = {"PATH": f"{tmp_path}/tool/bin:/usr/bin:/bin", "GRADER_WITHOUT": without}
        return run_grader("work", "-a", ".", cwd=tmp_path, env=env)

    write(tmp_path, {"work/a.txt": "a", "tool/bin/broken": "#!/no/such/interpreter\n"})
    (tmp_path / "tool/bin/broken").chmod(0o755)
    ours = grade("{run: broken}")
    assert ours.status == 2 and ours.results["extra_data"]["grader_error"]
    assert f"This machine would not start {tmp_path}/tool/bin/broken" in ours.said
    theirs = grade("{build: 'cat a.txt', run: ./never-built}")
    assert (theirs.status, theirs.failed) == (1, ["a"])


def test_a_long_assignment_gives_each_case_its_own_verdict(tmp_path):
    cases = "".join(
        f'  - {{name: n{n}, points: 1, io: {{stdin: "{n}", stdout: "{2 * n}"}}}}\n'
        for n in range(120)
    )
    program = "n = int(input())\nprint(2 * n + (n % 50 == 7))\n"
    write(tmp_path, {"assignment.yaml": f"{HEAD}cases:\n{cases}", "work/a.py": program})
    ran = run_grader("work", "-a", ".", cwd=tmp_path)
    assert (ran.score, ran.failed) == (117, ["n7", "n57", "n107"])


def test_pairs_grade_without_a_reference_however_they_were_saved(tmp_path):
    files = {
        "assignment.yaml": HEAD + "cases: [{pairs: tests, points: 2}]\n",
        "tests/2.in": b"\xef\xbb\xbf2\r\n",
        "tests/2.out": "4\r\n".encode("utf-16"),
        "tests/10.in": "10",
        "tests/10.out": "20",
        "work/a.py": "print(int(input()) ** 2)\n",
    }
    ran = run_grader("work", "-a", ".", cwd=write(tmp_path, files))
    assert (ran.score, ran.failed) == (2, ["tests/10.in"])


def load(folder, cases, names):
    write(folder, {"assignment.yaml": f"{HEAD}cases: [{cases}]\n", **{n: n for n in names.split()}})
    return loader.load(folder / "assignment.yaml").cases


@pytest.mark.parametrize(
    "pair",
    [
        "a.in a.ans",
        "A.IN A.OUT",
        "a.in.txt a.out.txt",
        "input01.txt output01.txt",
        "a_input.txt a_expected.txt",
        "in1.txt out1.txt",
        "1_in.txt 1_out.txt",
        "input1.in input1.out",
        "bad_input.in bad_input.ans",
        "no_output.in.txt no_output.out.txt",
    ],
)
def test_the_usual_names_of_pairs(pair, tmp_path):
    given, wanted = (f"t/{name}" for name in pair.split())
    others = "t/README.md t/main.txt t/.DS_Store t/old_inputs/1.in"
    (case,) = load(tmp_path, "{pairs: t}", f"{given} {wanted} {others}")
    check = case.trials[0].check
    assert (case.name, case.points, check.stdin, check.demands[0].expected) == (
        given,
        1,
        given,
        wanted,
    )


def test_two_folders_of_pairs_may_have_the_same_name(tmp_path):
    names = "a/t/10.in a/t/10.out a/t/9.in a/t/9.out b/t/9.in b/t/9.out"
    cases = load(tmp_path, "{pairs: a/t}, {pairs: ./b/t/}", names)
    assert [case.name for case in cases] == ["a/t/9.in", "a/t/10.in", "b/t/9.in"]


def test_half_a_pair_is_refused(tmp_path):
    with pytest.raises(AuthorError) as refused:
        load(tmp_path, "{pairs: t}", "t/1.in t/2.out")
    assert "1.in has no 1.out, and there is no reference." in str(refused.value)
    assert "2.out in t has no input file to go with it." in str(refused.value)


def test_a_whole_number_with_a_decimal_point_is_refused(tmp_path):
    draw = "{integer: [1, 9], count: 2.0}"
    with pytest.raises(AuthorError, match=r"whole number, not 2\.0\. Leave out the decimal point"):
        load(tmp_path, f"{{name: a, io: {{stdin: [{draw}], stdout: a}}}}", "")
