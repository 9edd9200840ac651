"""Try edits of a Python file on small probes, many to a process."""

import ast
import bisect
from collections.abc import Sequence
from typing import Any

from grader.execution.records import MB, Job
from grader.languages.experiments import Candidate, Coverage, Edit, Editor, Probe, edited
from grader.languages.python import packages
from grader.languages.python.program import PythonProgram
from grader.languages.python.text import DEFINITIONS, Text, first_line
from grader.model.assignment import Limits
from grader.model.source import overlay
from grader.model.text import encode_files
from grader.model.values import parse_reply

_LIMITS = Limits(cpu_seconds=8, wall_seconds=12)
_LEAST_STEPS, _TIMES_OWN_STEPS, _TRACED_STEPS = 400, 5, 1_000_000
_MOST_RESTARTS = 2
_MOST_PROBES, _MOST_HEAVY = 40, 4


class Screen(Editor):
    budget, overhead = 2_400_000, 200
    probes_at_once = least_batch = 20

    def __init__(self, program: PythonProgram, text: Text, edits: Sequence[Edit] = ()) -> None:
        self._program, self._text, self.edits = program, text, edits
        self._lines = sorted({1, *map(first_line, text.tree.body)})
        self._starts = [*map(text.line_start, self._lines), len(text.text)]
        self._events: dict[int, int] = {}

    def few(self, probes: Sequence[Probe]) -> Sequence[Probe]:
        heavy = [id(each) for each in probes if _reading(each) > 100]
        return [each for each in probes if id(each) not in heavy[_MOST_HEAVY:]][:_MOST_PROBES]

    def trace(self, probes: Sequence[Probe], closely: bool = True) -> list[dict[str, Any]]:
        """What `inside.python_tracer` saw. It is empty for a probe that killed the process."""
        seen = self._run(
            "trace", probes, [_TRACED_STEPS] * len(probes), lines=self._lines, closely=closely
        )
        seen = [*(each if isinstance(each, dict) else {} for each in seen), *[{}] * len(probes)]
        return [{**s, "input_size": _input_size(p)} for p, s in zip(probes, seen, strict=False)]

    def cover(self, probes: Sequence[Probe]) -> list[Coverage]:
        found = []
        for probe, seen in zip(probes, self.trace(probes, closely=False), strict=True):
            # A run that did not end says nothing of what an honest one needs.
            ran_away = seen.get("stopped") and seen["input_size"] < _LEAST_STEPS
            events = 0 if ran_away else int(seen.get("events", 0))
            self._events[id(probe)] = events
            calls = probe.launch.inputs.count("\n") + len(probe.launch.inputs) // 50
            cost = 25 + events // 10 + _reading(probe) + 5 * calls
            # Nearly every edit of a run that does not end will use up all of its steps.
            cost += self._steps(probe) // 2 if seen.get("stopped") and not ran_away else 0
            found.append(Coverage(set(seen.get("covered", ())), cost, bool(ran_away)))
        return found

    def score(self, candidates: Sequence[Candidate], probes: Sequence[Probe]) -> list[list[float]]:
        steps = list(map(self._steps, probes))
        changes = [self._changes(each) for each in candidates]
        records: list[Any] = []
        for _ in range(1 + _MOST_RESTARTS):
            if len(records) < len(changes):
                rest = changes[len(records) :]
                done = self._run("screen", probes, steps, candidates=rest)
                # The one that killed the process has failed, and the others go on.
                records += [*done, []][: len(rest)]
        records += [[]] * (len(changes) - len(records))
        return [
            [probe.judge(row[n]) if n < len(row) else 0 for n, probe in enumerate(probes)]
            for row in records
        ]

    def _steps(self, probe: Probe) -> int:
        own = self._events.get(id(probe), 0)
        return _LEAST_STEPS + _TIMES_OWN_STEPS * (own + _input_size(probe))

    def _changes(self, candidate: Candidate) -> list[tuple[int, str]]:
        """New texts of top-level statements. An edit that spans several makes one of them."""
        groups: list[tuple[int, int, Candidate]] = []
        for edit in sorted(candidate):
            first = bisect.bisect_right(self._starts, edit.start, hi=len(self._lines)) - 1
            last = max(first, bisect.bisect_left(self._starts, edit.end) - 1)
            # What is indented further, or becomes an elif, belongs to the statement before it.
            if (
                first
                and edit.start == self._starts[first]
                and edit.new.startswith((" ", "\t", "el"))
            ):
                first -= 1
            if groups and first <= groups[-1][1]:
                first, _, earlier = groups.pop()
                groups.append((first, last, (*earlier, edit)))
            else:
                groups.append((first, last, (edit,)))
        changes = []
        for first, last, edits in groups:
            start = self._starts[first]
            changes.append(
                (first, edited(self._text.text[start : self._starts[last + 1]], edits, start))
            )
            changes += [(index, "") for index in range(first + 1, last + 1)]
        return changes

    def _run(
        self, name: str, probes: Sequence[Probe], steps: Sequence[int], **more: Any
    ) -> list[Any]:
        program, text, starts = self._program, self._text, self._starts
        kinds = {first_line(each): each for each in text.tree.body}
        defining = (*DEFINITIONS, ast.Assign, ast.AnnAssign)
        folders = {id(each.files): each.files for each in probes}
        files = overlay(program.data, {**encode_files(probes[0].files), **program.files})
        for number, own in enumerate(list(folders.values())[1:], 1):
            laid_out = overlay(program.data, encode_files(own))
            files |= {f"_probe{number}/{path}": data for path, data in laid_out.items()}
        order = list(folders)
        task = {
            "name": name,
            "file": program.source.main,
            "chunks": [text.text[starts[n] : starts[n + 1]] for n in range(len(self._lines))],
            "is_definition": [isinstance(kinds.get(line), defining) for line in self._lines],
            "probes": [
                _plain(each, count, order.index(id(each.files)) if each.files else 0)
                for each, count in zip(probes, steps, strict=True)
            ],
            "loading_steps": 200_000,
            "slowness": 1 + sum(steps) // 50_000,
            "today": probes[0].launch.today,
            "luck": 0,
            "packages": program.package_path(),
            **more,
        }
        job = Job(files, task=task, limits=_LIMITS, environment=packages.ENVIRONMENT)
        run = program.sandbox.run(job._replace(reply_bytes=32 * MB))
        lines = run.replies.decode(errors="replace").split("\n")[:-1]
        parsed = {line: parse_reply(line) or [] for line in set(lines)}
        return [parsed[line] for line in lines]


def _input_size(probe: Probe) -> int:
    """A function is taken to read only the files that it is told of."""
    files = probe.files.items()
    lines = sum(
        t.count("\n") for name, t in files if _reading(probe) or name in probe.launch.inputs
    )
    return lines + len(probe.stdin) + len(probe.launch.inputs)


def _reading(probe: Probe) -> int:
    """A whole program is taken to read its files."""
    is_whole = probe.launch.interactive or not probe.launch.call or probe.stdin
    return 100 + sum(map(len, probe.files.values())) // 100 if is_whole else 0


def _plain(probe: Probe, steps: int, folder: int) -> dict[str, Any]:
    launch, call = probe.launch, probe.launch.call
    return {
        "function": call.function if call else "",
        "inputs": launch.inputs,
        "in_place": bool(call and call.in_place),
        "prints": bool(launch.interactive or not call or call.prints),
        "is_typed": launch.interactive,
        "arguments": list(launch.arguments),
        "stdin": probe.stdin,
        "folder": f"_probe{folder}" if folder else "",
        "steps": steps,
    }
