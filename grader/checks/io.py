"""Feed standard input through a pipe, and compare standard output line by line."""

import contextlib
import itertools
from collections.abc import Iterator
from io import StringIO

from grader.checks import compare, signals
from grader.checks.bench import Bench
from grader.execution.records import Run
from grader.languages.program import Launch
from grader.model.assignment import Io
from grader.model.errors import ToolMissingError
from grader.model.grade import Finding, Line
from grader.model.text import count
from grader.storage.cache import digest

_MOST_SIGNAL = 2000


def judge(check: Io, bench: Bench) -> Finding | None:
    run = _run(check, bench)
    if isinstance(run, Finding):
        return run
    crash = bench.program.crash(run)
    if check.not_stdout:
        # A program that crashes has at least tried something else.
        finding = None if crash else _unwanted(check, run.stdout, bench)
    elif crash:
        finding = _located(crash, check, bench)
    else:
        finding = _wrong_status(check, run) or _wrong_output(check, run, bench)
    return finding._replace(evidence=[*_sent(check), *finding.evidence]) if finding else None


def complete(check: Io, bench: Bench) -> Io | Finding:
    if check.not_stdout:
        return check
    run = _run(check._replace(sanitize=False), bench)
    if check.stdout is not None:
        return check
    if isinstance(run, Finding):
        return run
    return bench.program.crash(run) or check._replace(stdout=run.stdout)


def _run(check: Io, bench: Bench) -> Run | Finding:
    job = bench.job(Launch(arguments=check.arguments, sanitize=check.sanitize), check.stdin)
    return job if isinstance(job, Finding) else bench.run(job)


def _located(crash: Finding, check: Io, bench: Bench) -> Finding:
    """A plain build does not say where it crashed, so the sanitized one is asked."""
    placed = any(line.label == "at" for line in crash.evidence)
    if placed or crash.behaviour == "did not finish" or not bench.program.has_sanitizers:
        return crash
    with contextlib.suppress(ToolMissingError):
        run = _run(check._replace(sanitize=True), bench)
        traced = None if isinstance(run, Finding) else bench.program.crash(run)
        if traced and traced.evidence and traced.evidence[0].label == "at":
            return crash._replace(evidence=traced.evidence)
    return crash


def _sent(check: Io) -> list[Line]:
    lines = [Line("arguments", " ".join(check.arguments))] if check.arguments else []
    lines += compare.block("input", check.stdin, first=3, last=13)
    if check.stdin and not check.stdin.endswith("\n"):
        lines.append(Line("", "(with no newline after the last line)"))
    return lines


def _lines(text: str, bench: Bench) -> Iterator[tuple[str, str]]:
    """Each line that counts: as it is compared, and as it was printed."""
    worded_freely = bench.assignment.signals if "wording" in bench.ignore else ()
    for line in StringIO(text.rstrip()):
        if line.strip() or "spacing" not in bench.ignore:
            signal = (
                signals.meaning_of(line[:_MOST_SIGNAL], worded_freely) if worded_freely else None
            )
            yield (
                compare.normalise(" ".join(signal[1]) if signal else line, bench.ignore),
                line.rstrip(),
            )


def _unwanted(check: Io, output: str, bench: Bench) -> Finding | None:
    if any(_first_difference(text, output, bench) is None for text in check.not_stdout):
        summary = "The output takes no notice of this input."
        return Finding(summary, compare.block("got", output), "unwanted output")
    return None


def _wrong_status(check: Io, run: Run) -> Finding | None:
    if check.exit_status in (None, run.status):
        return None
    summary = f"It ended with exit status {run.status}, and should end with {check.exit_status}."
    return Finding(summary, _complaints(run), f"status {run.status}")


def _first_difference(
    expected: str, got: str, bench: Bench
) -> tuple[int, str | None, str | None] | None:
    pairs = itertools.zip_longest(_lines(expected, bench), _lines(got, bench))
    for number, (wanted, found) in enumerate(pairs, 1):
        if not (wanted and found and wanted[0] == found[0]):
            return number, wanted and wanted[1], found and found[1]
    return None


def _wrong_output(check: Io, run: Run, bench: Bench) -> Finding | None:
    expected = check.stdout or ""
    difference = _first_difference(expected, run.stdout, bench)
    if difference is None:
        return None
    number, wanted, found = difference
    evidence = []
    if wanted is None:
        summary = "The output goes on after the point where it should end."
    elif found is None:
        summary = f"The output ends too soon, after {count(number - 1, 'line')}."
        summary = summary if number > 1 else "Your program printed nothing."
    else:
        summary = f"Line {number} of the output is not what was expected."
        evidence = compare.difference(wanted, found)
    if not evidence or "\n" in expected.strip() or "\n" in run.stdout.strip():
        evidence += compare.block("should print", expected, first=5, last=1)
        evidence += compare.block("printed", run.stdout, first=5, last=1)
    behaviour = digest("\n".join(compared for compared, _ in _lines(run.stdout, bench)))
    return Finding(summary, [*evidence, *(_complaints(run) if run.status else [])], behaviour)


def _complaints(run: Run) -> list[Line]:
    return compare.block("errors", run.stderr, first=6) if run.stderr.strip() else []
