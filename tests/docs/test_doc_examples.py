"""Follow the pages on authoring as a reader would: save each file, and run each command."""

import json
import re
import shlex
import sys
import zipfile

import pexpect
import pytest
from helpers import ROOT, run_grader, write

pytestmark = pytest.mark.slow

BLOCK = re.compile(
    r'^```(\w*)(?: title="([^"]+)")?( append)?\n(.*?)^```$', re.DOTALL | re.MULTILINE
)


FORMAT = [*(f"format/{page.name}" for page in (ROOT / "docs/format").iterdir()), "case-format.md"]
COOKBOOK = (ROOT / "docs/cookbook.md").read_text("utf-8")
RECIPES = dict(part.split("\n", 1) for part in COOKBOOK.split("\n## ")[1:])
# For each recipe: an edit that makes its solution wrong, the score, and words of the report.
WRONG = {
    "A class": ("min(", "max(", 0, "tank.level"),
    "An exception": ("ValueError", "KeyError", 1, "should raise ValueError"),
    "Random inputs": ("max(readings)", "max(0, *readings)", 0, "peak([-1])"),
    "Inputs that depend on each other": ("(wanted)", "(wanted) or -1", 0, "wrong value"),
    "A CSV out": ("writerow([item,", "writerow([*item.split(','),", 0, "Line 3 of bill.csv"),
    "Decimals": ("math.pi", "3.1", 0, "12.4"),
    "Many right answers": ("- 5 * fives", "+ 1", 1, "which is too much"),
    "Command-line arguments and exit status": ("sys.exit(", "sys.exit(0 and ", 1, "exit status"),
    "Today's date": ("date.today()", "date(2030, 12, 24)", 1, "366"),
    "Ask again after bad input": (" or int(answer) < 1", "", 1, "should have asked"),
    "A guessing game": ("secret =", "random.seed(0)\nsecret =", 0, "the same in six games"),
    "I have a pytest file": ("split()", "split(' ')", 2, "my--page"),
    "I have a Gradescope autograder": (" or year % 400 == 0", "", 2, "Centuries"),
    "I have a pexpect script": ("{name}", "{name.upper()}", 0, "Use the name as it was typed."),
    "Students write the tests": ("fare(16)", "fare(40)", 2, "the age limit is off by one"),
    "A package from PyPI": ('"red"', '"blue"', 0, "wrong value"),
    "Style with ruff": ("def area", "import os\ndef area", 3, "F401"),
}


def follow(page, folder):
    """The commands that were run."""
    return follow_text((ROOT / "docs" / page).read_text("utf-8"), page, folder)


def follow_text(markdown, page, folder):
    commands = []
    for kind, name, append, text in BLOCK.findall(markdown):
        if name:
            (folder / name).parent.mkdir(parents=True, exist_ok=True)
            with open(folder / name, "a" if append else "w", encoding="utf-8") as file:
                file.write(text)
            continue
        assert kind == "console", f"{page} has an example that no test would run:\n{text}"
        for step in re.split(r"(?m)^\$ python run_grader\.py ", text)[1:]:
            command, _, shown = step.partition("\n")
            words = shlex.split(command)
            printed = play(words, shown, folder) if words[0] == "record" else run(words, folder)
            assert matches(shown, printed), f"{command} printed:\n{printed}"
            commands.append(words[0])
    return commands


def run(words, folder):
    ran = run_grader(*words, cwd=folder)
    assert ran.status != 2, ran.said
    return ran.out


def play(words, shown, folder):
    """Types each line that the shown case sends, at the prompt that stands before it."""
    arguments = [str(ROOT / "run_grader.py"), *words]
    child = pexpect.spawn(sys.executable, arguments, cwd=folder, encoding="utf-8", timeout=120)
    printed = ""
    for line in re.findall(r'- send: "(.*)"', shown):
        child.expect_exact(re.search(rf"(?m)^(.+){re.escape(line)}$", shown)[1])
        printed += child.before + child.after
        child.sendline(line)
    printed += child.read()
    assert child.wait() == 0, printed
    return printed.replace("\r\n", "\n")


def matches(shown, printed):
    """`...` stands for any text, and indents do not count."""
    pieces = [re.escape(" ".join(piece.split())) for piece in shown.split("...")]
    return re.fullmatch(".*?".join(pieces), " ".join(printed.split()))


def test_the_tutorial_goes_from_a_solution_to_a_bundle(tmp_path):
    commands = follow("tutorial.md", tmp_path)
    assert commands == ["new", "record", "verify", "verify", "attempt", "bundle"]
    assert "run_autograder" in zipfile.ZipFile(tmp_path / "parking.zip").namelist()


@pytest.mark.parametrize(("pages", "count"), [(FORMAT, 4), (["verify.md"], 1)])
def test_the_examples_of_the_reference_pages_verify(pages, count, tmp_path):
    assert [command for page in pages for command in follow(page, tmp_path)] == ["verify"] * count


@pytest.mark.parametrize("recipe", RECIPES)
def test_a_recipe_verifies_and_fails_a_wrong_program(recipe, tmp_path):
    follow_text(RECIPES[recipe], recipe, tmp_path)
    (folder,) = tmp_path.iterdir()
    verified = run_grader("verify", folder, cwd=tmp_path)
    assert verified.status == 0, verified.out + verified.err

    old, new, score, words = WRONG[recipe]
    name = re.search(r"(?m)^reference: (.+)$", RECIPES[recipe])[1]
    solution = (folder / name).read_text("utf-8")
    assert solution.count(old) == 1
    write(tmp_path, {f"wrong/{name}": solution.replace(old, new)})
    graded = run_grader("wrong", "-a", folder, cwd=tmp_path)
    assert graded.failed and graded.score == score and words in graded.said, graded.out


def test_the_recipe_for_bad_input_lets_a_program_complain_in_its_own_words(tmp_path):
    follow_text(RECIPES["Ask again after bad input"], "cookbook.md", tmp_path)
    solution = (tmp_path / "seats/seats.py").read_text("utf-8")
    asks = '    answer = input("Seats: ")\n'
    assert solution.count(asks) == 1
    complains = f'{asks}    if not answer.isdigit():\n        print("Give a number.")\n'
    write(tmp_path, {"polite/seats.py": solution.replace(asks, complains)})
    graded = run_grader("polite", "-a", "seats", cwd=tmp_path)
    assert graded.status == 0, graded.out


def test_the_index_of_the_cookbook_links_to_every_recipe():
    anchors = {name: re.sub(r"[^\w -]", "", name).lower().replace(" ", "-") for name in RECIPES}
    assert dict(re.findall(r"\[([^]]+)\]\(#([^)]+)\)", COOKBOOK.split("\n## ")[0])) == anchors


def test_the_reference_pages_name_every_key_of_the_format():
    def keys(part):
        if isinstance(part, dict):
            yield from part.get("properties", ())
            yield from (json.dumps(each).strip('"') for each in part.get("enum", ()))
            for inner in part.values():
                yield from keys(inner)

    schema = json.loads((ROOT / "grader/assignment/schema.json").read_text("utf-8"))
    pages = "".join((ROOT / "docs" / name).read_text("utf-8") for name in (*FORMAT, "verify.md"))
    in_code = " ".join(re.findall(r"`([^`\n]+)`", BLOCK.sub("", pages)))
    assert set(keys(schema)) - set(re.findall(r"\w+(?:\.\d+)?", in_code)) == set()
