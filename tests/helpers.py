"""What the tests share: the real command line, and small assignments and submissions."""

import json
import os
import re
import subprocess
import sys
import textwrap
from pathlib import Path
from typing import NamedTuple

ROOT = Path(__file__).resolve().parent.parent
REFERENCES = {
    "wordle": ROOT / "reference/wordle/wordle.py",
    "filter": ROOT / "reference/filter/filter.cpp",
    "filter-python": ROOT / "reference/filter-python/filter.py",
}


class Ran(NamedTuple):
    status: int
    out: str
    err: str
    results: dict | None

    @property
    def score(self):
        return self.results["score"]

    @property
    def failed(self):
        return [test["name"] for test in self.results["tests"] if test.get("status") == "failed"]

    @property
    def said(self):
        """All that was printed, with line breaks and indents as single spaces."""
        return " ".join((self.out + self.err).split())


def run_grader(*arguments, cwd, env=None, script=ROOT / "run_grader.py", timeout=900, **options):
    """Run the command line in `cwd`, and read the results.json that it leaves there."""
    done = subprocess.run(
        [sys.executable, str(script), *map(str, arguments)],
        cwd=cwd,
        env={**os.environ, **(env or {})},
        capture_output=True,
        encoding="utf-8",
        timeout=timeout,
        **options,
    )
    file = Path(cwd, "results.json")
    results = json.loads(file.read_text(encoding="utf-8")) if file.is_file() else None
    # Whether these lines come depends on the cache and on the machine's speed.
    err = re.sub(r"(?m)^Preparing .*, only this once: .*\n", "", done.stderr)
    return Ran(done.returncode, done.stdout, err, results)


def write(folder, files):
    """Text is dedented, and bytes are written as they are."""
    for name, content in files.items():
        path = folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(textwrap.dedent(content).lstrip("\n").encode() if is_text else content)
    return folder


def edited(assignment, *replacements):
    """The text of a reference, with each (old, new) applied."""
    text = REFERENCES[assignment].read_text(encoding="utf-8")
    for old, new in replacements:
        assert old in text, old
        text = text.replace(old, new)
    return text


def without_pointers(output):
    """A case's feedback, without what experiments added: where to look, and what to fix first."""
    output = re.sub(r'\AThis may follow from ".*"\. Fix that first\.\n+', "", output)
    output = re.sub(r'(?<=earns nothing until )".*"', "its cause", output)
    return re.sub(r"\n +look (at|in)  .*\n(.+\n)*", "", output)
