"""Follow the pages on authoring as a reader would: save each file, and run each command."""

import json
import re
import shlex
import sys
import zipfile

import pexpect
import pytest
from helpers import ROOT, run_grader

pytestmark = pytest.mark.slow

BLOCK = re.compile(
    r'^```(\w*)(?: title="([^"]+)")?( append)?\n(.*?)^```$', re.DOTALL | re.MULTILINE
)


FORMAT = [*(f"format/{page.name}" for page in (ROOT / "docs/format").iterdir()), "case-format.md"]


def follow(page, folder):
    """The commands that were run."""
    commands = []
    for kind, name, append, text in BLOCK.findall((ROOT / "docs" / page).read_text("utf-8")):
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


@pytest.mark.parametrize(("pages", "count"), [(FORMAT, 3), (["verify.md"], 1)])
def test_the_examples_of_the_reference_pages_verify(pages, count, tmp_path):
    assert [command for page in pages for command in follow(page, tmp_path)] == ["verify"] * count


def test_the_reference_pages_name_every_key_of_the_format():
    def keys(part):
        if isinstance(part, dict):
            yield from part.get("properties", ())
            yield from part.get("enum", ())
            for inner in part.values():
                yield from keys(inner)

    schema = json.loads((ROOT / "grader/assignment/schema.json").read_text("utf-8"))
    pages = "".join((ROOT / "docs" / name).read_text("utf-8") for name in (*FORMAT, "verify.md"))
    in_code = " ".join(re.findall(r"`([^`\n]+)`", BLOCK.sub("", pages)))
    assert set(keys(schema)) - set(re.findall(r"\w+(?:\.\d+)?", in_code)) == set()
