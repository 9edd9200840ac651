"""Grade some Wordles with a kit, under Wine and on Linux. check_windows.sh runs this."""

import contextlib
import json
import os
import pty
import subprocess
import sys
import tempfile
import time
import zipfile
from collections.abc import Sequence
from pathlib import Path

REFERENCE = (Path(__file__).parent.parent / "reference/wordle/wordle.py").read_text("utf-8")
# Each of these ends by itself, in case the limit that it tests does not hold.
HANG = "import time\nend = time.process_time() + 30\nwhile time.process_time() < end: pass\n"
FLOOD = "for _ in range(200_000): print('♥' * 50)\n"
LINGER = """import subprocess, sys
later = "import sys, time; time.sleep(4); open(sys.argv[1], 'w')"
if sys.platform == "win32":
    subprocess.Popen([sys.executable, "-S", "-c", later, MARK])
"""
PROGRAMS = {
    "correct": REFERENCE,
    "saved with CRLF and a BOM": "\ufeff" + REFERENCE.replace("\n", "\r\n"),
    "wrong heart": REFERENCE.replace("♡", "♢"),
    "syntax error": REFERENCE + "def (\n",
    "crash": "open('missing.txt')\n" + REFERENCE,
    "hang": HANG,
    "flood": FLOOD,
    "leaves a process behind": LINGER + REFERENCE,
}


def grade(python: Sequence[str], kit: Path) -> tuple[int, str, list[tuple[str, str]]]:
    (kit / "results.json").unlink(missing_ok=True)
    (kit / "report.html").unlink(missing_ok=True)
    done = subprocess.run(
        [*python, "-S", "run_grader.py", "my_folder", "--html", "report.html"],
        cwd=kit,
        input=b"",
        capture_output=True,
        timeout=600,
    )
    if done.stderr or "Wordle" not in (kit / "report.html").read_text("utf-8"):
        sys.exit(f"The kit did not run cleanly:\n{done.stderr.decode(errors='replace')}")
    tests = json.loads((kit / "results.json").read_bytes())["tests"]
    verdicts = [(test["name"], test["extra_data"]["verdict"]) for test in tests]
    return done.returncode, done.stdout.decode().replace("\r\n", "\n"), verdicts


def on_a_console(python: Sequence[str], kit: Path) -> str:
    """What is drawn when the output is a console and not a pipe."""
    screen, console = pty.openpty()
    command = [*python, "-S", "run_grader.py", "my_folder", "--only", "A game that is won"]
    drawn = b""
    with subprocess.Popen(command, cwd=kit, stdin=console, stdout=console, stderr=console):
        os.close(console)
        with contextlib.suppress(OSError):
            while chunk := os.read(screen, 1 << 16):
                drawn += chunk
    os.close(screen)
    return drawn.decode(errors="replace")


def main(kit_zip: str, windows_python: str) -> int:
    wine = ["wine", windows_python]
    probe = "import sys; print(sys.version, sys.platform, sys.stdout.encoding)"
    facts = subprocess.run([*wine, "-c", probe], input="", capture_output=True, text=True).stdout
    print(facts.strip())
    if "win32 cp1252" not in facts:
        sys.exit("This is not Windows Python with cp1252, so the check would prove nothing.")
    differences = 0
    with tempfile.TemporaryDirectory() as temporary:
        kit, mark = Path(temporary, "Zoë's kit"), Path(temporary, "outlived")
        zipfile.ZipFile(kit_zip).extractall(kit)
        (kit / "my_folder").mkdir()
        os.environ["GRADER_CACHE"] = "cache"
        for name, text in PROGRAMS.items():
            program = text.replace("MARK]", f"{'Z:' + str(mark)!r}]")
            (kit / "my_folder/wordle.py").write_bytes(program.encode())
            status, report, verdicts = grade([sys.executable], kit)
            started = time.monotonic()
            wine_status, wine_report, wine_verdicts = grade(wine, kit)
            seconds = time.monotonic() - started
            same = (status, verdicts) == (wine_status, wine_verdicts)
            same = same and ("♡" in report) == ("♡" in wine_report)
            differences += not same
            words = "the same report" if report == wine_report else "the same verdicts"
            score = wine_report.partition("\n")[0]
            print(f"{name:26} {score:16} {seconds:5.1f} s  {words if same else 'DIFFERENT'}")
            if not same:
                print(report, wine_report, sep="\n")
        (kit / "my_folder/wordle.py").write_bytes(PROGRAMS["wrong heart"].encode())
        if "♥♡♥__" not in (drawn := on_a_console(wine, kit)):
            sys.exit(f"The hearts did not reach the console: {drawn!r}")
        print("The hearts reach a console.")
        time.sleep(6)
        if mark.exists():
            sys.exit("A process outlived the program that started it.")
    return int(differences > 0)


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
