"""Plant disguised copies among real programs, and see where they rank. Nothing is run.

python benchmarks/similarity.py FOLDER [--programs 300] [--edits 0] [--rounds 5]

FOLDER holds a source file, or a folder of them, for each student: Python, C or C++.
"""

import argparse
import random
import resource
import sys
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parent.parent))

from disguises import disguised

from grader.model.text import decode
from grader.similarity.ranking import Comparison

COPIES, TOP = 10, 20
SUFFIXES = (".py", ".c", ".h", ".cpp")


def read(student: Path) -> dict[str, str]:
    paths = sorted(student.rglob("*")) if student.is_dir() else [student]
    return {str(path): decode(path.read_bytes()) for path in paths if path.suffix in SUFFIXES}


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--programs", type=int, default=300)
    parser.add_argument("--edits", type=int, default=0, help="idle statements put into each file")
    parser.add_argument("--rounds", type=int, default=5)
    given = parser.parse_args()
    everyone = list(filter(None, map(read, sorted(given.folder.iterdir()))))
    missed = 0
    print(
        "| Round | Programs | Lines each | In the first 20 | Ranks | Seconds |\n" + "|---" * 6 + "|"
    )
    for seed in range(given.rounds):
        chance = random.Random(seed)
        real = chance.sample(everyone, min(given.programs, len(everyone)))
        copies = [
            {name: disguised(name, text, chance, given.edits) for name, text in files.items()}
            for files in real[:COPIES]
        ]
        # Among themselves at random, so that no tie goes to a planted pair for being first.
        order = chance.sample(range(len(real) + COPIES), len(real) + COPIES)
        programs = [[*real, *copies][number] for number in order]
        started = time.monotonic()
        pairs = Comparison(programs, []).pairs(len(programs))
        seconds = time.monotonic() - started
        ranks = [
            rank
            for rank, (one, other, _, _) in enumerate(pairs, 1)
            if abs(order[one] - order[other]) == len(real)
        ]
        found = sum(rank <= TOP for rank in ranks)
        missed += COPIES - found
        lines = sum(text.count("\n") for files in real for text in files.values()) // len(real)
        print(f"| {seed} | {len(real)} | {lines} | {found} of {COPIES} | {ranks} | {seconds:.1f} |")
    print(f"\nPeak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss >> 10} MB.")
    return int(missed > 0)


if __name__ == "__main__":
    sys.exit(main())
