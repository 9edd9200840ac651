"""Feed standard input through a pipe, and compare standard output line by line."""

import contextlib
import itertools
from collections.abc import Sequence
from typing import NamedTuple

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
# Whatever comes after this many lines is compared as one.
_MOST_LINES = 100_000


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


class _Line(NamedTuple):
    printed: str
    compared: str
    meaning: signals.Meaning | None


def _lines(text: str, bench: Bench) -> list[_Line]:
    """Each line that counts."""
    every = text.rstrip().split("\n", _MOST_LINES) if text.strip() else []
    lines = [line.rstrip() for line in every if line.strip() or "spacing" not in bench.ignore]
    declared = bench.trial.signals if {"wording", "chatter"} & set(bench.ignore) else ()
    known = signals.meanings([line[-_MOST_SIGNAL:] for line in lines], declared, bench.search)
    return [
        _Line(line, compare.normalise(line, bench.ignore), pair and _loosened(pair[1], bench))
        for line, pair in zip(lines, known, strict=True)
    ]


def _loosened(meaning: signals.Meaning, bench: Bench) -> signals.Meaning:
    return meaning[0], compare.normalise(meaning[1], bench.ignore)


def _same(wanted: _Line, found: _Line, bench: Bench) -> bool:
    means_the_same = wanted.meaning is not None and wanted.meaning == found.meaning
    return wanted.compared == found.compared or ("wording" in bench.ignore and means_the_same)


def _answer(wanted: Sequence[_Line], output: str, bench: Bench) -> list[_Line]:
    """The printed lines, without any chatter that is forgiven."""
    found = _lines(output, bench)
    if "chatter" not in bench.ignore:
        return found
    kinds = [line.meaning and line.meaning[0] for line in wanted]
    if kinds and kinds[0] and kinds.count(kinds[0]) == 1:
        # The answer starts with its heading, and anything at all may come before.
        starts = [n for n, line in enumerate(found) if line.meaning and line.meaning[0] == kinds[0]]
        found = found[starts[-1] :] if starts else found
    kept: list[_Line] = []
    for line in found:
        if line.meaning or (len(kept) < len(wanted) and _same(wanted[len(kept)], line, bench)):
            kept.append(line)
    return kept or found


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
    if expected.rstrip() == got.rstrip():
        return None
    lines = _lines(expected, bench)
    pairs = itertools.zip_longest(lines, _answer(lines, got, bench))
    for number, (wanted, found) in enumerate(pairs, 1):
        if not (wanted and found and _same(wanted, found, bench)):
            return number, wanted and wanted.printed, found and found.printed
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
    answer = _answer(_lines(expected, bench), run.stdout, bench)
    worded_freely = "wording" in bench.ignore
    behaviour = digest(*(str((worded_freely and each.meaning) or each.compared) for each in answer))
    return Finding(summary, [*evidence, *(_complaints(run) if run.status else [])], behaviour)


def _complaints(run: Run) -> list[Line]:
    return compare.block("errors", run.stderr, first=6) if run.stderr.strip() else []
