"""The benchmark's cases for check50, with pexpect's delays off. Copied in as `__init__.py`."""

import json
import sys
from pathlib import Path
from typing import Any

import check50

WORK = json.loads(Path(__file__).with_name("work.json").read_text(encoding="utf-8"))


def start(command: str) -> Any:
    run = check50.run(command)
    run.process.delaybeforesend = run.process.delayafterread = None
    run.process.ptyproc.delayafterclose = run.process.ptyproc.delayafterterminate = 0
    return run


def play(game: dict[str, Any]) -> None:
    check50.include("scrabble5.txt")
    Path("common5.txt").write_text(game["common5.txt"])
    run = start(f"{sys.executable} wordle.py")
    for step in game["session"]:
        if "send" in step:
            run.stdin(step["send"], prompt=False)
        else:
            run.stdout(step["expect"], regex=False)
    run.exit(0)


def feed(case: dict[str, str]) -> None:
    Path("input.txt").write_text(case["stdin"])
    output = start("./filter < input.txt").stdout()
    if output != case["stdout"]:
        raise check50.Mismatch(case["stdout"], output)


def build(_: object) -> None:
    start("g++ -std=c++17 filter.cpp -o filter").exit(0, timeout=60)


def register(name: str, action: Any, case: object, after: Any = None) -> Any:
    def check() -> None:
        action(case)

    check.__name__ = check.__qualname__ = check.__doc__ = name
    globals()[name] = check50.check(after)(check)
    return globals()[name]


for number, game in enumerate(WORK["games"]):
    register(f"game{number}", play, game)
if WORK["filters"]:
    register("builds", build, None)
    for number, case in enumerate(WORK["filters"]):
        register(f"filter{number}", feed, case, after=globals()["builds"])
