"""The student kit: it runs on a bare Python, agrees with the grader, and gives nothing away."""

import itertools
import json
import shutil
import zipfile

import pytest
from helpers import REFERENCES, ROOT, edited, run_grader, without_pointers, write
from shipping import CORRECT, WRONG, doubling, run_kit, ship, verdicts

from grader.assignment import catalog

pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def kits(tmp_path_factory):
    folder = tmp_path_factory.mktemp("kits")
    sources = {"doubling": doubling(folder / "course"), "wordle": "wordle", "filter": "filter"}
    return {name: ship("kit", source, folder / name) for name, source in sources.items()}


def contents(kit):
    with zipfile.ZipFile(f"{kit}.zip") as archive:
        return {name: archive.read(name).decode() for name in archive.namelist()}


def checked(kit, folder, files, *options):
    write(folder / "my_folder", files)
    done = run_kit(kit, folder, "my_folder", *options)
    assert done.stderr == ""
    results = json.loads((folder / "results.json").read_bytes())
    return done.returncode, " ".join(done.stdout.split()), results


def test_no_secret_of_an_assignment_is_in_its_kit(kits):
    found = contents(kits["doubling"])
    own = json.dumps({n: t for n, t in found.items() if not n.startswith(("grader/", "packages/"))})
    for secret in ("secret", "7654321", "15308642", "number * ", str(kits["doubling"].parent)):
        assert secret not in own
    assert "Small numbers" in own and "it triples" in own


@pytest.mark.parametrize("name", ["wordle", "filter"])
def test_a_built_in_kit_has_no_solution_mistake_or_hidden_case(kits, name):
    whole = catalog.load(catalog.locate(name))
    public = catalog.thaw(kits[name] / f"cases/{name}/assignment.json")
    visible = [case.name for case in whole.cases if case.visibility == "visible"]
    hidden = [case.name for case in whole.cases if case.visibility != "visible"]
    assert [case.name for case in public.cases] == visible
    assert public.withheld == len(hidden) > 0
    found = contents(kits[name])
    frozen = found[f"cases/{name}/assignment.json"]
    assert '"Source"' not in frozen
    assert [case for case in hidden if json.dumps(case, ensure_ascii=False) in frozen] == []

    everything = "\n".join(found.values())
    for program in (whole.reference, *(mistake.source for mistake in whole.mistakes)):
        lines = program.text.split("\n")
        pairs = {f"{a}\n{b}" for a, b in itertools.pairwise(lines) if a and b}
        forms = {
            form for pair in pairs for form in (pair, json.dumps(pair, ensure_ascii=False)[1:-1])
        }
        assert [form for form in forms if len(form) > 70 and form in everything] == []


def test_a_kit_holds_its_readme_word_lists_and_licences_and_no_binary(kits):
    found = contents(kits["wordle"])
    assert len(found["README.txt"].splitlines()) == 5
    assert "python run_grader.py my_folder" in found["README.txt"]
    assert "crate\n" in found["data/common5.txt"] and "crate\n" in found["data/scrabble5.txt"]
    for owner in ("SCOWL", "pexpect", "ptyprocess", "jinja2", "markupsafe"):
        texts = [text for name, text in found.items() if name.startswith(f"licences/{owner}")]
        assert "Copyright" in "".join(texts), owner
    assert [name for name in found if name.endswith((".so", ".pyd", ".pyc", ".yaml"))] == []


@pytest.mark.parametrize(
    "program",
    [edited("wordle"), edited("wordle", ("♡", "♢")), edited("wordle", ("Too bad", "Alas")), ""],
    ids=["correct", "wrong heart", "wrong ending", "empty"],
)
def test_the_wordle_kit_agrees_with_the_whole_grader(kits, tmp_path, program):
    status, said, results = checked(kits["wordle"], tmp_path, {"wordle.py": program})
    assert "more cases will run on Gradescope" in said
    assert status == (program != edited("wordle"))
    whole = run_grader("my_folder", cwd=tmp_path).results

    def feedback(tests, home):
        """Each names its own run_grader.py, and a kit has no reference to find a line with."""
        visible = [test for test in tests if test["visibility"] == "visible"]
        return [
            (t["name"], t["score"], without_pointers(t["output"]).replace(str(home), ""))
            for t in visible
        ]

    assert feedback(results["tests"], kits["wordle"]) == feedback(whole["tests"], ROOT)


def test_rules_without_the_parser_are_neither_passed_nor_failed(kits, tmp_path):
    program = REFERENCES["filter"].read_text() + "int size = sizeof(int);\n"
    status, said, results = checked(kits["filter"], tmp_path, {"filter.cpp": program})
    assert (status, verdicts(results)["No sizeof"]) == (0, "unchecked")
    assert verdicts(results)["The handout's example"] == "passed"
    assert "besides main and run_checks: Not checked here." in said
    assert said.count("Not checked here.") == 1
    assert "No sizeof" in said.partition("The same goes for:")[2]
    assert "status" not in next(test for test in results["tests"] if test["name"] == "No sizeof")


def test_a_case_that_needs_an_unchecked_one_still_runs(tmp_path):
    typed = "- {name: Types, points: 5, rule: {mypy: true}}\n          - name: Small numbers"
    assignment = doubling(
        tmp_path / "course", ("- name: Small numbers", typed + "\n            needs: [Types]")
    )
    kit = ship("kit", assignment, tmp_path / "kit")
    status, said, results = checked(kit, tmp_path, {"double.py": CORRECT})
    assert (verdicts(results)["Types"], verdicts(results)["Small numbers"]) == (
        "unchecked",
        "passed",
    )
    assert status == 0 and "Score: 4/4" in said and "mypy is not installed" in said


def test_the_kit_names_a_mistake_and_writes_a_page(kits, tmp_path):
    status, said, _ = checked(kits["doubling"], tmp_path, {"double.py": WRONG}, "--html", "r.html")
    assert status == 1 and "known mistake: it triples" in said
    assert "it triples" in (tmp_path / "r.html").read_text(encoding="utf-8")


def test_the_kit_offers_only_what_it_can_do(kits, tmp_path):
    assert "verify" not in run_kit(kits["doubling"], tmp_path, "--help").stdout
    assert "verify" in run_grader("--help", cwd=tmp_path).out
    assert "is for instructors" in run_kit(kits["doubling"], tmp_path, "verify").stderr


def test_work_may_be_saved_in_the_kits_own_folder(kits, tmp_path):
    kit = shutil.copytree(kits["doubling"], tmp_path / "Zoë's kit")
    write(kit, {"double.py": CORRECT, "json.py": "raise SystemExit(9)", "re.py": "1 / 0"})
    done = run_kit(kit, kit, ".")
    assert (done.returncode, done.stderr) == (0, "")


@pytest.mark.parametrize(
    ("damage", "words"),
    [
        (lambda text: text[:100], "is damaged"),
        (lambda text: text.replace('"format":2', '"format":3'), "has format 3"),
    ],
)
def test_a_damaged_kit_says_so(kits, tmp_path, damage, words):
    kit = shutil.copytree(kits["doubling"], tmp_path / "kit")
    frozen = kit / "cases/doubling/assignment.json"
    frozen.write_text(damage(frozen.read_text()))
    done = run_kit(kit, write(tmp_path, {"double.py": CORRECT}), "double.py")
    assert done.returncode == 2 and words in done.stderr


def test_an_assignment_with_no_visible_case_has_no_kit(tmp_path):
    assignment = doubling(tmp_path)
    only_hidden = """
        format: 1
        language: python
        submission: {file: double.py}
        reference: secret_solution.py
        cases: [{name: one, points: 1, visibility: hidden, io: {stdin: "1"}}]
    """
    write(assignment, {"assignment.yaml": only_hidden})
    ran = run_grader("kit", assignment, "--out", "kit.zip", cwd=tmp_path)
    assert ran.status == 2 and "no visible case" in ran.said
    assert not (tmp_path / "kit.zip").exists()
