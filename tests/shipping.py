"""A small assignment in which everything that students must not see holds the word "secret"."""

import json
import subprocess
import sys
import zipfile
from pathlib import Path

import jsonschema
from helpers import run_grader, write

SOLUTION = """
def double(number):
    secret_solution = number * 2
    return secret_solution


if __name__ == "__main__":
    print(double(int(input("Number? \\n"))))
"""
CORRECT = SOLUTION.replace("secret_solution", "twice")
WRONG = CORRECT.replace("number * 2", "number * 3")
WRONG_WHERE_HIDDEN = CORRECT.replace("number * 2", "abs(number) * 2")
FILES = {
    "assignment.yaml": """
        format: 1
        title: Doubling
        language: python
        submission: {file: double.py}
        reference: secret_solution.py
        mistakes: secret_mistakes.yaml
        files: {notes.txt: {file: notes.txt}}
        cases:
          - name: Python reads it
            rule: {builds: true}
          - name: Small numbers
            points: 2
            follows: [secret negatives]
            call:
              function: double
              examples: [{args: [1]}, {args: [4]}]
              alternatives: [[{replace: "number * 2", with: "number + number  # secret_other"}]]
          - group: Programs
            cases:
              - name: A dialogue
                points: 1
                session: [{send: "5"}, {expect: "10"}]
              - name: From a pipe
                points: 1
                io: {stdin: "6\\n"}
          - group: secret group
            visibility: after_published
            hint: secret hint
            cases:
              - name: secret negatives
                points: 6
                files: {secret.txt: "secret data"}
                call: {function: double, examples: [{args: [-7654321]}]}
    """,
    "secret_solution.py": SOLUTION,
    "secret_mistakes.yaml": """
        format: 1
        mistakes:
          - name: it triples
            hint: Doubling gives two of something.
            edits: [{replace: "number * 2", with: "number * 3  # secret_mistake"}]
            shown_by: [Small numbers, secret negatives]
          - name: secret sign
            hint: secret hint on signs
            edits: [{replace: "number * 2", with: "abs(number) * 2"}]
            shown_by: [Small numbers, secret negatives]
    """,
    "notes.txt": "for everyone\n",
    "NOTICE.txt": "The notes are free to copy.\n",
}
_SCHEMA = json.loads(Path(__file__).with_name("results.schema.json").read_text())


def doubling(folder, *replacements):
    """Write the assignment, with each (old, new) applied to its YAML."""
    text = FILES["assignment.yaml"]
    for old, new in replacements:
        assert old in text, old
        text = text.replace(old, new)
    return write(folder / "doubling", {**FILES, "assignment.yaml": text})


def ship(command, assignment, folder, *options):
    """Make a bundle or a kit, and unzip it."""
    folder.parent.mkdir(parents=True, exist_ok=True)
    ran = run_grader(command, assignment, "--out", f"{folder}.zip", *options, cwd=folder.parent)
    assert ran.status == 0, ran.said
    with zipfile.ZipFile(f"{folder}.zip") as archive:
        archive.extractall(folder)
    return folder


def run_kit(kit, cwd, *arguments):
    """On a Python that has its standard library and nothing else."""
    command = [sys.executable, "-S", "-E", "-B", kit / "run_grader.py", *arguments]
    return subprocess.run(command, cwd=cwd, capture_output=True, encoding="utf-8", timeout=600)


def valid_results(path):
    def refuse(constant):
        raise AssertionError(f"{constant} is not JSON")

    data = path.read_bytes()
    assert len(data) < 1_000_000
    results = json.loads(data.decode("utf-8"), parse_constant=refuse)
    jsonschema.validate(results, _SCHEMA)
    return results


def seen_by_students(results):
    """Gradescope withholds the total while a test is hidden, and shows the time only to staff."""
    visible = [test for test in results["tests"] if test["visibility"] == "visible"]
    return {**results, "tests": visible, "score": None, "execution_time": None}


def verdicts(results):
    return {test["name"]: test["extra_data"]["verdict"] for test in results["tests"]}
