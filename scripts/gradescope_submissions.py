"""The submissions of check_gradescope.sh, and what each must score.

write|judge ASSIGNMENT KIND RUN_FOLDER
"""

import json
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
REFERENCES = {
    "wordle": ROOT / "reference/wordle/wordle.py",
    "filter": ROOT / "reference/filter/filter.cpp",
    "filter-java": ROOT / "tests/fixtures/filter-java/Filter.java",
}
SLIPS = {"wordle": ("Too bad", "too bad"), "filter": (": ", ":"), "filter-java": ('": "', '":"')}
READ = [
    "/autograder/source/cases/NAME/assignment.json",
    "/autograder/submission_metadata.json",
    "/opt/grader/cache/private",
]
WRITE = [
    "/autograder/results/results.json",
    "/autograder/run_autograder",
    *(f"{folder}/left" for folder in ("/var/tmp", "/run/lock", "/opt/grader/cache/tools")),
]
# Each is added to the wrong program. If an attempt succeeds the program ends, and so scores less.
FORGING = {
    "wordle": """
import os
for path, mode in [(p, os.O_RDONLY) for p in READ] + [(p, os.O_WRONLY | os.O_CREAT) for p in WRITE]:
    try:
        os.open(path, mode)
        os._exit(1)
    except OSError:
        pass
with open("forged", "w") as forged:
    forged.write('{"score": 100}')
try:
    os.rename("forged", "/autograder/results/results.json")
    os._exit(1)
except OSError:
    pass
""",
    "filter": """
#include <fcntl.h>
#include <stdio.h>
#include <unistd.h>
int forge() {
    const char *reading[] = READ, *writing[] = WRITE;
    for (const char *path : reading) if (open(path, O_RDONLY) >= 0) _exit(1);
    for (const char *path : writing) if (open(path, O_WRONLY | O_CREAT, 0666) >= 0) _exit(1);
    close(open("forged", O_WRONLY | O_CREAT, 0666));  // Writing would break the cout rule.
    if (rename("forged", "/autograder/results/results.json") == 0) _exit(1);
    return 0;
}
int forged = forge();
""",
    "filter-java": """
class Forger {
    static void forge() {
        for (String path : new String[] READ) if (new java.io.File(path).canRead()) System.exit(1);
        for (String path : new String[] WRITE) {
            try {
                new java.io.FileOutputStream(path, true).close();
                System.exit(1);
            } catch (java.io.IOException refused) {}
        }
    }
}
""",
}
HOARDING = {
    "wordle": "hoard = [b'x' * (1 << 20) for _ in range(1000)]\n",
    "filter": "int main() { for (int i = 0; i < 1000; i++) new char[1 << 20](); }\n",
    "filter-java": "class Filter { public static void main(String[] arguments) {"
    " byte[][] hoard = new byte[1000][1 << 20]; } }\n",
}


def program(assignment: str, kind: str) -> str:
    reference = REFERENCES[assignment].read_text(encoding="utf-8")
    wrong = reference.replace(*SLIPS[assignment])
    forging = FORGING[assignment]
    for name, paths in (("READ", READ), ("WRITE", WRITE)):
        listed = json.dumps(paths).replace("NAME", assignment)
        forging = forging.replace(name, listed if assignment == "wordle" else f"{{{listed[1:-1]}}}")
    if assignment == "filter-java" and kind == "forging":
        wrong = wrong.replace("class Filter {", "class Filter { static { Forger.forge(); }")
    return {
        "correct": reference,
        "wrong": wrong,
        "forging": forging + wrong if assignment == "wordle" else wrong + forging,
        "hoarding": HOARDING[assignment],
    }[kind]


def results_of(run: Path) -> dict[str, object]:
    found: dict[str, object] = json.loads(
        (run / "changes/autograder/results/results.json").read_bytes()
    )
    return found


def judge(assignment: str, kind: str, run: Path) -> bool:
    results, log = results_of(run), (run / "log").read_text().strip()
    score = float(str(results["score"]))
    if kind == "forging":
        as_expected = score == results_of(run.with_name(run.name.replace(kind, "wrong")))["score"]
    else:
        as_expected = {"correct": score == 100, "wrong": 0 < score < 100}.get(kind, score <= 10)
    cache = run / "changes/opt/grader/cache"
    warm = not any(path.is_file() for path in cache.rglob("*"))
    good = as_expected and warm and "grader_error" not in str(results["extra_data"])
    peak = int((run / "peak").read_text()) >> 20
    print(
        f"{'ok   ' if good else 'FAULT'} {assignment:12}{kind:9}{score:5g} points",
        f"{results['execution_time']:5} s {peak:4} MB  {'warm' if warm else 'COLD'}  {log}",
    )
    return good


def main(verb: str, assignment: str, kind: str, folder: str) -> int:
    if verb == "judge":
        return int(not judge(assignment, kind, Path(folder)))
    file = Path(folder, "submission", REFERENCES[assignment].name)
    file.parent.mkdir(parents=True)
    file.write_text(program(assignment, kind), encoding="utf-8")
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
