"""Time this grader beside an earlier commit of it, check50 and gradescope-utils."""

import argparse
import random
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import NamedTuple

import timing
import workloads
import yaml
from timing import RIGHT, Edit, Tool, Work
from workloads import FILTER, ROOT, WORDLE

US, PEERS = "run-grader", ("check50", "gradescope-utils")
WRONG = ("clue[partner] = ELSEWHERE", "clue[partner] = MISS")


def _before_a_clue(*lines: str) -> Edit:
    return "    clue = [", "".join(f"    {line}\n" for line in lines) + "    clue = ["


# Only this grader runs these two, and it holds them to its limits.
REPEATS = _before_a_clue("at = 0", "while at < len(guess):", "    letter = guess[at]")
COUNTS = _before_a_clue("at = 0", "while at != len(guess):", "    at += 2")
# Ends by itself, in case a peer leaves it running.
SPINS = _before_a_clue("import time", "while time.process_time() < 8:", "    pass")
SPINS_IN_CPP = (
    "    int kept = 0;",
    "    int kept = 0;\n    for (volatile unsigned long at = 1; at != 0; at = at + 2) {}",
)
# It needs 1.2 s of the 2 s that a game may take.
SLOW = (
    "    validWords = read",
    "    import time\n    while time.process_time() < 1.2:\n        pass\n    validWords = read",
)


class Row(NamedTuple):
    title: str
    work: Work
    most_rounds: int = 1000
    has_peers: bool = False


def rows(class_size: int) -> dict[str, Row]:
    wordle, five = Work("wordle", WORDLE), Work("5-games", WORDLE)
    games, filters = Work("20-games", WORDLE), Work("20-filters", FILTER)
    whole_filter = Work("filter", FILTER)

    def edited(title: str, work: Work, edit: Edit) -> Row:
        return Row(title, work._replace(edits=[edit]), 3)

    return {
        "wordle": Row("The whole Wordle rubric", wordle),
        "filter": Row("The whole filter rubric", whole_filter),
        "games": Row("20 games", games, has_peers=True),
        "many-games": Row("200 games", Work("200-games", WORDLE), 3, has_peers=True),
        "filters": Row("20 filter cases, with the build", filters, has_peers=True),
        "wrong": edited("The whole Wordle rubric, with a wrong clue", wordle, WRONG),
        "repeats": edited("A loop that provably never ends, in five games", five, REPEATS),
        "repeats-wordle": edited("The same in the whole Wordle rubric", wordle, REPEATS),
        "counts": edited("An endless loop that counts, in five games", five, COUNTS),
        "counts-wordle": edited("The same in the whole Wordle rubric", wordle, COUNTS),
        "spins-filter": edited("The same in the whole filter rubric", whole_filter, SPINS_IN_CPP),
        "spins": Row("A loop on the clock, in 20 games", games._replace(edits=[SPINS]), 1, True),
        "spins-wordle": edited("The same in the whole Wordle rubric", wordle, SPINS),
        "slow": edited(
            "A slow, correct program: five games", five._replace(is_only_slow=True), SLOW
        ),
        "cold": Row("Wordle, with cold caches", wordle._replace(is_cold=True), 5),
        "cold-filter": Row("The filter, with cold caches", whole_filter._replace(is_cold=True), 5),
        "class": Row(
            f"A class of {class_size} correct Wordles",
            wordle._replace(edits=[RIGHT] * class_size),
            1,
        ),
        "mixed-class": Row(
            "The same, with mistakes in 30% and endless loops in 4%",
            wordle._replace(edits=_mixed(class_size)),
            1,
        ),
    }


def _mixed(size: int) -> list[Edit]:
    known = yaml.safe_load((WORDLE.parent / "mistakes.yaml").read_bytes())["mistakes"]
    single = [each["edits"][0] for each in known if len(each["edits"]) == 1]
    mistakes = [(edit["replace"], edit["with"]) for edit in single]
    chance = random.Random(0)
    edits = [*chance.choices(mistakes, k=size * 30 // 100), *[REPEATS, COUNTS] * (size // 50)]
    edits += [RIGHT] * (size - len(edits))
    return chance.sample(edits, size)


def _checkouts(commit: str, scratch: Path) -> list[Tool]:
    earlier = scratch / "earlier"
    subprocess.run(["git", "clone", "--quiet", "--no-checkout", ROOT, earlier], check=True)
    subprocess.run(["git", "-C", earlier, "checkout", "--quiet", commit], check=True)
    works = {f"{count}-games": workloads.games(count) for count in (5, 20, 200)}
    works["20-filters"] = workloads.filters(20)
    tools = [Tool(US, ROOT, scratch / "cases-now"), Tool(commit, earlier, scratch / "cases-then")]
    for tool in tools:
        tool.cases.mkdir()
        for name, work in works.items():
            workloads.lay_out(tool.cases / name, work, tool.home)
    return tools


def _peers(venv: Path, cases: Path) -> list[Tool]:
    if not venv.exists():
        subprocess.run([sys.executable, "-m", "venv", venv], check=True)
        subprocess.run([venv / "bin/python", "-m", "pip", "install", "-q", *PEERS], check=True)
    return [Tool(name, venv, cases) for name in PEERS]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    names = ", ".join(rows(0))
    parser.add_argument("rows", nargs="*", help=f"any of {names}, memory (default: all)")
    parser.add_argument("--commit", default="524ae96", help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=11, help="slow rows take fewer")
    parser.add_argument("--class-size", type=int, default=200)
    parser.add_argument("--peers", type=Path, help="a venv to keep the two peers in")
    given = parser.parse_args()
    every = rows(given.class_size)
    if unknown := set(given.rows) - {*every, "memory"}:
        parser.error(f"there is no row named {min(unknown)}")
    with tempfile.TemporaryDirectory(prefix="peers-") as folder:
        scratch = Path(folder)
        ours = _checkouts(given.commit, scratch)
        print(f"| Work | {US} | {given.commit} | Times as fast | {' | '.join(PEERS)} |")
        print("|---" * 6 + "|")
        for row in [row for name, row in every.items() if name in (given.rows or every)]:
            peers = _peers(given.peers or scratch / "venv", ours[0].cases) if row.has_peers else []
            rounds = min(given.rounds, row.most_rounds)
            took = timing.medians(row.work, [*ours, *peers], rounds, scratch)
            cells = [f"{took[n]:.2f} s" if n in took else "" for n in (US, given.commit, *PEERS)]
            cells.insert(2, f"{took[given.commit] / took[US]:.2f}")
            print(f"| {row.title} | {' | '.join(cells)} |", flush=True)
        if not given.rows or "memory" in given.rows:
            for name in ("wordle", "filter"):
                work = every[name].work
                cold, _, warm = (
                    timing.peak_megabytes(work._replace(is_cold=is_cold), ours[0], scratch)
                    for is_cold in (True, False, False)
                )
                print(f"\nPeak memory for {name}: {cold:.0f} MB cold, {warm:.0f} MB warm")


if __name__ == "__main__":
    main()
