"""The same cases, written out for this grader and for each peer."""

import json
import random
import runpy
import shutil
import subprocess
import sys
from pathlib import Path
from typing import Any

import yaml

ROOT = Path(__file__).resolve().parent.parent
WORDLE = ROOT / "reference/wordle/wordle.py"
FILTER = ROOT / "reference/filter/filter.cpp"
COMMON = (WORDLE.parent / "common5.txt").read_text().split()
Work = dict[str, list[dict[str, Any]]]


def games(count: int) -> Work:
    """Each has six guesses, and every other one is won."""
    clue = runpy.run_path(str(WORDLE))["createClue"]
    chance = random.Random(1)
    found = []
    for number in range(count):
        hidden, *guesses = chance.sample(COMMON, 7)
        ending = [f"The word was {hidden}.", "Too bad, you lost."]
        if number % 2:
            guesses[-1] = hidden
            ending = [f"Yes, the word was {hidden}!", "Congratulations, you won!"]
        session = []
        for turn, guess in enumerate(guesses, 1):
            session += [{"expect": f"ROUND {turn}!"}, {"send": guess}]
            session += [{"expect": clue(hidden, guess)}]
        session += [{"expect": line} for line in ending]
        found.append({"common5.txt": f"{hidden}\n" * len(COMMON), "session": session})
    return {"games": found, "filters": []}


def filters(count: int) -> Work:
    chance = random.Random(2)
    found = []
    for _ in range(count):
        stdin = "\n".join([*chance.sample(COMMON, 500), "END", chance.choice(COMMON), "--?--\n"])
        command = [sys.executable, str(ROOT / "reference/filter-python/filter.py")]
        stdout = subprocess.check_output(command, input=stdin, text=True)
        found.append({"stdin": stdin, "stdout": stdout})
    return {"games": [], "filters": found}


def lay_out(folder: Path, work: Work, root: Path = ROOT) -> Path:
    """One folder is at once our assignment, check50's checks and gradescope-utils' tests."""
    folder.mkdir()
    suites = Path(__file__).with_name("peer_suites")
    shutil.copy(suites / "check50_checks.py", folder / "__init__.py")
    shutil.copy(suites / "gradescope_tests.py", folder)
    shutil.copy(WORDLE.parent / "scrabble5.txt", folder)
    (folder / ".cs50.yml").write_text("check50: true\n")
    (folder / "work.json").write_text(json.dumps(work))
    ours: dict[str, Any] = {"format": 1, "language": "cpp", "submission": {"file": "filter.cpp"}}
    cases: list[dict[str, Any]] = [{"io": case} for case in work["filters"]]
    if work["games"]:
        real = yaml.safe_load((root / "cases/wordle/assignment.yaml").read_bytes())
        ours.update({key: real[key] for key in ("language", "signals", "ignore")})
        ours.update(submission={"file": "wordle.py"})
        ours.update(files={"scrabble5.txt": {"words": "scrabble5.txt"}})
        for game in work["games"]:
            words = f"{len(cases)}.txt"
            (folder / words).write_text(game["common5.txt"])
            cases.append({"files": {"common5.txt": {"file": words}}, "session": game["session"]})
    ours["cases"] = [{"name": f"case {n}", "points": 1, **case} for n, case in enumerate(cases)]
    (folder / "assignment.yaml").write_text(json.dumps(ours, ensure_ascii=False), "utf-8")
    return folder
