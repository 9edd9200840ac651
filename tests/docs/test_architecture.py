"""Extend a copy of the grader by following the page on its architecture word for word."""

import json
import re
import shutil

import pytest
from helpers import ROOT, run_grader, write

BLOCK = re.compile(r'^```\w+ (\w+)="([^"]+)"\n(.*?)^```$', re.DOTALL | re.MULTILINE)


@pytest.mark.slow
def test_a_new_matcher_and_a_new_language(tmp_path):
    shutil.copytree(ROOT / "grader", tmp_path / "grader")
    script = shutil.copy(ROOT / "run_grader.py", tmp_path)
    schema, table = (
        tmp_path / "grader/assignment/schema.json",
        tmp_path / "grader/languages/table.py",
    )
    for kind, name, text in BLOCK.findall((ROOT / "docs/architecture.md").read_text("utf-8")):
        if kind == "title":
            write(tmp_path, {name: text})
        elif kind == "entry":
            whole = json.loads(schema.read_text())
            whole["$defs"][name]["properties"].update(json.loads(f"{{{text}}}"))
            schema.write_text(json.dumps(whole))
        else:
            table.write_text(table.read_text().replace(f"{name} = [\n", f"{name} = [\n{text}"))

    def run(*arguments):
        return run_grader(*arguments, cwd=tmp_path, script=script)

    write(tmp_path, {"a.pl": 'print "1\\n";', "wordy/a.pl": 'print "1\\n2\\n";'})
    assert run("new", "a.pl", "--out", "a").status == 0
    with open(tmp_path / "a/assignment.yaml", "a") as file:
        file.write("  - {name: brief, points: 1, io: {contains: '1', most_lines: 1}}\n")
    assert run("verify", "a").status == 0
    assert "expected at most 1 line got 2 lines" in run("wordy", "-a", "a", "--only", "brief").said
