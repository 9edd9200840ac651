"""A bad case file is refused with lines and fixes. A good one reads the same however saved."""

import contextlib
import json
import re

import pytest
from helpers import ROOT, run_grader, write
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from grader.assignment import file_names, loader
from grader.model.errors import AuthorError

HEAD = "format: 1\nlanguage: python\nsubmission: {file: main.py}\ncases:\n"
IO = '  - {name: a, io: {stdout: "x"}}\n'


def problems(tmp_path, text, **files):
    write(tmp_path, {"assignment.yaml": text.encode(), **files})
    with pytest.raises(AuthorError) as refusal:
        loader.load(tmp_path / "assignment.yaml")
    return refusal.value.problems


def steps(*lines):
    return "  - name: a\n    session:\n" + "".join(f"      - {line}\n" for line in lines)


def arguments(value):
    return f"  - name: a\n    call: {{function: f, returns: 1, args: {{x: {value}}}}}\n"


@pytest.mark.parametrize(
    ("cases", "line", "words"),
    [
        (steps("expect: x", "send: false"), 8, "must be text, not false. Put it in double quotes"),
        (steps("expect: x", "send: no"), 8, 'Write "no" for text'),
        (steps("expect: x", "send: 01234"), 8, 'Write "01234" for text'),
        (steps("expect: x", "send: 12:30"), 8, 'Write "12:30" for text'),
        (steps("expect: x", "send: 2026-13-45"), 8, 'Write "2026-13-45" for text'),
        (steps("expect: x", "send: #hash"), 8, "The value is missing"),
        (steps("expect: x", "send: !bang x"), 8, "for a tag"),
        (steps("Possible guesses after : 0"), 7, "put it in double quotes"),
        (steps("expect: x", 'send: "two\\nlines"'), 8, "not allowed"),
        (steps("{send: a, expect: b}"), 7, "exactly one of send, expect"),
        (arguments("[?, _]"), 6, "double quotes"),
        (arguments("[?-?-.]"), 6, "double quotes"),
        (arguments("[crate, false]"), 6, "true or false is not text"),
        (arguments("1_000"), 6, 'Write "1_000" for text'),
        ("  - name: a\n    points: 1\n    points: 2\n", 7, "already on line 6"),
        ('  - {name: a, points: .nan, io: {stdout: "x"}}\n', 5, "would not read .nan"),
        ('  - {name: a, points: -1, io: {stdout: "x"}}\n', 5, "points must be at least 0"),
        ('  - {name: a, pionts: 1, io: {stdout: "x"}}\n', 5, "Did you mean points?"),
        ('  - {name: a, visibility: hiden, io: {stdout: "x"}}\n', 5, "Did you mean hidden?"),
        ("  - name: a\n\tpoints: 1\n", 6, "Indent with spaces"),
        ("  - {name: a}\n", 5, "exactly one of io, session, call, rule"),
        ("  - {name: a, io: {stdin: x}}\n", 5, "Give stdout, or name a reference"),
        (IO + IO, 6, 'The name "a" is taken'),
        (IO + '  - {name: b, needs: c, io: {stdout: "x"}}\n', 6, 'No case or group is named "c"'),
        ('  - {name: b, needs: a, io: {stdout: "x"}}\n' + IO, 5, "only earlier cases"),
        (
            IO.replace("a,", "a, visibility: hidden,") + IO.replace("a,", "b, needs: a,"),
            *(6, "would give away the result"),
        ),
        ("  - include: missing.yaml\n", 5, "There is no file"),
        ("  - include: assignment.yaml\n", 5, "includes itself"),
        (IO + "files: {../x: y}\n", 6, "not a name inside the working folder"),
        (IO + "signals: {mark: {regex: '?-?-.'}}\n", 6, "Not a valid regex"),
        (IO + "total: 5\n", 6, "The points add up to 0, not 5"),
        (IO + "title: " + "[" * 5000 + "]" * 5000, 1, "levels deep"),
    ],
)
def test_the_error_has_its_line_and_a_fix(cases, line, words, tmp_path):
    found = problems(tmp_path, HEAD + cases)
    assert any(p.line == line and words in p.message for p in found), found


def test_a_later_format_is_refused(tmp_path):
    (problem,) = problems(tmp_path, HEAD.replace("format: 1", "format: 2") + IO)
    assert "format must be 1 for this version of the grader" in problem.message


def test_an_alias_bomb_gets_a_short_answer(tmp_path):
    levels = [f"k{n}: &k{n} [{', '.join([f'*k{n - 1}'] * 9)}]" for n in range(1, 10)]
    (problem,) = problems(tmp_path, "\n".join(["k0: &k0 x", *levels]))
    assert "With its aliases written out" in problem.message


def test_a_huge_file_is_refused(tmp_path):
    (problem,) = problems(tmp_path, HEAD + IO + "#" * (1 << 20))
    assert "larger than the limit of 1 MB" in problem.message


def test_every_error_comes_at_once_and_nothing_runs(tmp_path):
    cases = (
        '  - {name: a, pionts: 1, io: {stdout: no}}\n  - {name: b, needs: z, io: {stdout: "x"}}\n'
    )
    files = {"main.py": "", "more.yaml": "format: 1\ncases: [{nmae: c}]"}
    write(tmp_path, {"assignment.yaml": HEAD + cases + "  - include: more.yaml\n", **files})
    ran = run_grader("main.py", "-a", ".", cwd=tmp_path)
    assert (ran.status, ran.results, ran.out) == (2, None, "")
    for expected in (
        "assignment.yaml:5: Unknown key pionts. Did you mean points?",
        "assignment.yaml:5: YAML would not read no as it is written.",
        'assignment.yaml:6: No case or group is named "z".',
        "more.yaml:2: Unknown key nmae. Did you mean name?",
    ):
        assert expected in ran.err


SAVED_AS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "no final newline": lambda text: text.rstrip().encode(),
}
WORDS = f"""{HEAD}  - name: "♥"
    io:
      stdin: [{{word: w.txt, count: 2}}]
      stdout: |
        a
        b
files: {{w.txt: {{words: w.txt}}}}
"""


@pytest.mark.parametrize("save", SAVED_AS.values(), ids=SAVED_AS)
@pytest.mark.parametrize("words", ["crate\nsweep\nblock\n", "\nCRATE \n\n Sweep\nblock\n\n"])
def test_however_it_was_saved_it_is_the_same(save, words, tmp_path):
    def load(files):
        return loader.load(write(tmp_path, files) / "assignment.yaml")._replace(origins={})

    clean = load({"assignment.yaml": WORDS, "w.txt": "crate\nsweep\nblock\n"})
    assert load({"assignment.yaml": save(WORDS), "w.txt": save(words)}) == clean


def test_the_schema_is_itself_valid():
    Draft202012Validator.check_schema(json.loads(file_names.SCHEMA.read_text()))


def load_or_refuse(folder, data):
    with contextlib.suppress(AuthorError):
        loader.load(write(folder, {"assignment.yaml": data}) / "assignment.yaml")


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    files = {"ref.py": "def f(x): return x", "w.txt": "ab\ncd\n", "pairs/1.in": "", "empty": ""}
    return write(tmp_path_factory.mktemp("fuzz"), files)


SOUND = {
    "format": 1,
    "language": "python",
    "submission": {"file": "ref.py", "helpers": ["*.py"]},
    "reference": "ref.py",
    "files": {"w": {"words": "w.txt"}},
    "limits": {"cpu_seconds": 1},
    "signals": {"s": {"regex": "a"}},
    "cases": [
        {"name": "a", "files": {"w": {"repeat": "x"}}, "session": [{"send": "a"}, {"end": True}]},
        {"group": "g", "needs": ["a"], "cases": [{"pairs": "pairs"}]},
        {"name": "b", "io": {"stdin": ["x", {"word": "w.txt", "count": 2}]}, "follows": "g"},
        {"name": "c", "call": {"function": "f", "args": {"x": 1}, "after": {"x": 2}}},
        {"name": "d", "all_of": [{"rule": {"comments": ["f"]}}]},
        {
            "name": "e",
            "call": {
                "function": "f",
                "generate": {
                    "count": 2,
                    "args": {
                        "x": {"integer": [1, 2]},
                        "y": {"pattern": {"length": 2, "words": "w.txt"}},
                    },
                },
                "alternatives": [[{"replace": "return x", "with": "return 1"}]],
            },
        },
    ],
}
KEYS = st.sampled_from(sorted(set(re.findall(r'"(\w+)":', file_names.SCHEMA.read_text()))))
TEXTS = st.sampled_from(["", ".", "a", "g", "w.txt", "empty", "pairs", "ref.py", "cpp", "x" * 300])
VALUES = st.recursive(
    st.none() | st.booleans() | st.integers(-1, 3) | st.just(2.0) | TEXTS | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(KEYS, inner, max_size=2),
    max_leaves=4,
)


def containers(value):
    if isinstance(value, dict | list):
        yield value
        for item in value.values() if isinstance(value, dict) else value:
            yield from containers(item)


def test_the_seed_of_the_fuzzing_is_sound(folder):
    write(folder, {"assignment.yaml": json.dumps(SOUND)})
    assert len(loader.load(folder / "assignment.yaml").cases) == 6


@settings(max_examples=400)
@given(st.data())
def test_no_change_of_a_value_gives_a_traceback(folder, data):
    document = json.loads(json.dumps(SOUND))
    target = data.draw(st.sampled_from(list(containers(document))))
    places = st.sampled_from(list(target)) | KEYS if isinstance(target, dict) else st.just(0)
    target[data.draw(places)] = data.draw(VALUES)
    load_or_refuse(folder, json.dumps(document).encode())


@settings(max_examples=200)
@given(
    st.integers(0, 900),
    st.integers(0, 9),
    st.binary(max_size=4) | st.text("?*&!:-[]{}'\"\\\n #%|>", max_size=4).map(str.encode),
)
def test_no_change_of_the_text_gives_a_traceback(folder, start, length, noise):
    text = (
        HEAD.encode() + (ROOT / "cases/filter/stage1.yaml").read_bytes().partition(b"cases:\n")[2]
    )
    start %= len(text)
    load_or_refuse(folder, text[:start] + noise + text[start + length :])


@pytest.mark.parametrize(
    "check",
    [
        "rule: {comments: [leter]}",
        "rule: {has_test: [leter]}",
        "rule: {type_hints: {functions: [leter]}}",
        "rule: {calls: {main: [leter]}}",
        "call: {function: leter, args: [1]}",
    ],
)
def test_a_function_that_the_reference_lacks_is_refused(tmp_path, check):
    text = f"{HEAD}  - {{name: a, {check}}}\nreference: main.py\n"
    (problem,) = problems(tmp_path, text, **{"main.py": "def letter(n): ...\ndef main(): ..."})
    assert problem[1:] == (5, "The reference has no function leter. Did you mean letter?")
