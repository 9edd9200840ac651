"""The `cases` list, with its groups, includes and pairs, to a flat list of cases."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from grader.assignment.check_reader import KINDS, CheckReader
from grader.assignment.data_files import read_files
from grader.assignment.document import Spot
from grader.assignment.pairs import folder_name, read_pairs
from grader.assignment.signal_reader import read_signals
from grader.model.assignment import VISIBLE, Case, Files, Rule, Trial
from grader.model.text import did_you_mean

_RELATIONS = ("needs", "needs_any", "follows", "waived_by")
_MOST_CASES = 1000
_MOST_INCLUDES = 100


class _Scope(NamedTuple):
    """What an entry inherits from those around it."""

    case: Case
    trial: Trial
    relations: Sequence[tuple[str, Spot]]
    including: Sequence[Path]


class CaseReader:
    def __init__(self, root: Spot, checks: CheckReader, files: Files) -> None:
        self._checks, self._files = checks, files
        self._read: list[tuple[Case, _Scope]] = []
        # Each case's and each group's name, with the cases that it stands for.
        self._names: dict[str, list[str]] = {}
        self._includes = 0
        blank = _Scope(Case("", (), ()), Trial(Rule("", None), {}), (), [root.document.path])
        top = self._inherit(root, blank)
        self._entries(root.at("cases"), top._replace(trial=top.trial._replace(files={})))
        if len(self._read) > _MOST_CASES:
            root.at("cases").complain(f"There are more than {_MOST_CASES} cases. Use all_of.")
        self.cases = [self._relate(case, scope) for case, scope in self._read]

    def resolve(self, names: Spot) -> list[str]:
        """The cases that a list of case and group names stands for."""
        found = []
        for name in names.items():
            if name.value not in self._names:
                guess = did_you_mean(name.value, self._names)
                fix = f' Did you mean "{guess}"?' if guess else ""
                name.complain(f'No case or group is named "{name.value}".{fix}')
            found += self._names.get(name.value, [])
        return found

    def _entries(self, entries: Spot, outer: _Scope) -> None:
        for entry in entries.items():
            scope = self._inherit(entry, outer)
            if entry.at("group").sound:
                self._claim(entry.value["group"], entry.at("group"))
                case = scope.case._replace(groups=[*scope.case.groups, entry.value["group"]])
                self._entries(entry.at("cases"), scope._replace(case=case))
            elif entry.at("include").sound:
                self._include(entry.at("include"), scope)
            elif entry.at("pairs").sound:
                pairs = read_pairs(entry.at("pairs"), self._checks.reference is not None)
                for name, check in pairs.items():
                    unique = f"{folder_name(entry.at('pairs'))}/{name}"
                    self._add(entry, scope, unique, [scope.trial._replace(check=check)], points=1)
            elif entry.sound:
                self._add(entry, scope, entry.value["name"], self._trials(entry, scope.trial), 0)
            elif entry.at("name").sound:
                # Still known by its name, so that one error does not cause others.
                self._names.setdefault(entry.value["name"], [])

    def _include(self, spot: Spot, scope: _Scope) -> None:
        self._includes += 1
        if spot.path in scope.including or self._includes > _MOST_INCLUDES:
            spot.complain(
                f"{spot.value} includes itself, or there are over {_MOST_INCLUDES} includes."
            )
            return
        root = spot.desk.open(spot.path, "case_file", asker=spot)
        self._entries(root.at("cases"), scope._replace(including=[*scope.including, spot.path]))

    def _inherit(self, entry: Spot, outer: _Scope) -> _Scope:
        case, trial = outer.case, outer.trial
        given = entry.get("limits", {})
        limits = trial.limits._replace(**given)
        if "cpu_seconds" in given and "wall_seconds" not in given:
            limits = limits._replace(
                wall_seconds=max(limits.wall_seconds, 1.5 * limits.cpu_seconds)
            )
        return _Scope(
            case._replace(
                visibility=entry.get("visibility", case.visibility),
                hint=entry.get("hint", case.hint),
                scaled_by=self._checks.written(entry.at("scaled_by")) or case.scaled_by,
            ),
            trial._replace(
                files={**trial.files, **read_files(entry.at("files"), self._files)},
                ignore=entry.get("ignore", trial.ignore),
                limits=limits,
                signals=read_signals(entry.at("signals"), trial.signals),
            ),
            [
                *outer.relations,
                *((key, entry.at(key)) for key in _RELATIONS if entry.at(key).sound),
            ],
            outer.including,
        )

    def _trials(self, entry: Spot, inherited: Trial) -> list[Trial]:
        several = entry.one_key_of(*KINDS, "all_of") == "all_of"
        trials = []
        for part in entry.at("all_of").items() if several else [entry]:
            if part.sound and (kind := part.one_key_of(*KINDS)):
                files = {**inherited.files, **read_files(part.at("files"), self._files)}
                trials.append(inherited._replace(check=self._checks.read(part, kind), files=files))
        return trials

    def _add(self, entry: Spot, scope: _Scope, name: str, trials: list[Trial], points: int) -> None:
        self._claim(name, entry)
        case = scope.case._replace(
            name=name,
            trials=trials,
            points=entry.get("points", points),
            deduct=entry.get("deduct", 0),
            cap=entry.get("cap", None),
        )
        for holder in (name, *case.groups):
            self._names[holder].append(name)
        self._read.append((case, scope))

    def _claim(self, name: str, spot: Spot) -> None:
        if name in self._names:
            spot.complain(f'The name "{name}" is taken. Give each case and group its own.')
        self._names.setdefault(name, [])

    def _relate(self, case: Case, scope: _Scope) -> Case:
        order = {other.name: (i, other) for i, (other, _) in enumerate(self._read)}
        related: dict[str, list[str]] = {key: [] for key in _RELATIONS}
        for key, spot in scope.relations:
            names = [name for name in self.resolve(spot) if name != case.name]
            related[key] += names
            for name in names if key != "follows" else ():
                position, other = order[name]
                if position > order[case.name][0]:
                    spot.complain(f'{key} can name only earlier cases. Move "{name}" up.')
                elif case.visibility == VISIBLE and other.visibility != VISIBLE:
                    spot.complain(f'A visible case would give away the result of "{name}".')
        return case._replace(
            needs=related["needs"],
            needs_any=related["needs_any"],
            follows=related["follows"],
            waived_by=related["waived_by"],
        )
