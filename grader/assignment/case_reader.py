"""The `cases` list, with its groups, includes and pairs, to a flat list of cases."""

from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from grader.assignment.check_reader import READERS
from grader.assignment.data_files import read_files
from grader.assignment.document import YamlNode
from grader.assignment.inheritance import check_effects, inherit
from grader.assignment.pairs import folder_name, read_pairs
from grader.assignment.setting import Setting
from grader.model.assignment import VISIBLE, Case, ManualCase, Trial
from grader.model.checks import Rule, Session
from grader.model.source import Files
from grader.model.text import did_you_mean

_RELATIONS = ("needs", "needs_any", "follows", "waived_by")
_MANUAL_KEYS = ("name", "manual", "points", "visibility")
_MOST_CASES = 1000
_MOST_INCLUDES = 100


class _Scope(NamedTuple):
    """What an entry inherits from those around it."""

    case: Case
    trial: Trial
    relations: Sequence[tuple[str, YamlNode]]
    including: Sequence[Path]


class CaseReader:
    def __init__(self, root: YamlNode, setting: Setting, files: Files) -> None:
        self._setting, self._files = setting, files
        self._read: list[tuple[Case, _Scope]] = []
        # Each case's and each group's name, with the cases that it stands for.
        self._names: dict[str, list[str]] = {}
        self._includes = 0
        self.manual: list[ManualCase] = []
        blank = _Scope(Case("", (), ()), Trial(Rule("", None), {}), (), [root.document.path])
        top = self._inherit(root, blank)
        self._entries(root.at("cases"), top._replace(trial=top.trial._replace(files={})))
        if len(self._read) > _MOST_CASES:
            root.at("cases").complain(f"There are more than {_MOST_CASES} cases. Use all_of.")
        if self.manual and not self._read and not root.author_files.problems:
            root.at("cases").complain("Every case is manual, so there is nothing to run.")
        order = {case.name: (position, case) for position, (case, _) in enumerate(self._read)}
        self.cases = _ending_charged_once([self._relate(*each, order) for each in self._read])
        check_effects(root, self.cases)

    def resolve(self, names: YamlNode) -> list[str]:
        """The cases that a list of case and group names stands for."""
        found = []
        for name in names.items():
            if name.value not in self._names:
                guess = did_you_mean(name.value, self._names)
                fix = f' Did you mean "{guess}"?' if guess else ""
                name.complain(f'No case or group is named "{name.value}".{fix}')
            if any(case.name == name.value for case in self.manual):
                name.complain(f'"{name.value}" is manual, so no run can depend on it.')
            found += self._names.get(name.value, [])
        return found

    def _entries(self, entries: YamlNode, outer: _Scope) -> None:
        for entry in entries.items():
            scope, first = self._inherit(entry, outer), len(self._read)
            if entry.at("group").sound:
                self._claim(entry.value["group"], entry.at("group"))
                case = scope.case._replace(groups=[*scope.case.groups, entry.value["group"]])
                self._entries(entry.at("cases"), scope._replace(case=case))
            elif entry.at("include").sound:
                self._include(entry.at("include"), scope)
            elif entry.at("pairs").sound:
                self._pairs(entry, scope)
            elif entry.at("suite").sound:
                self._suite(entry, scope)
            elif entry.sound and entry.get("manual", False):
                self._manual(entry, scope)
            elif entry.sound:
                trials = self._trials(entry, scope.trial)
                self._add(entry, scope, entry.value["name"], trials, entry.get("points", 0))
            elif entry.at("name").sound:
                # Still known by its name, so that one error does not cause others.
                self._names.setdefault(entry.value["name"], [])
            check_effects(entry, [case for case, _ in self._read[first:]])

    def _manual(self, entry: YamlNode, scope: _Scope) -> None:
        name, points = entry.value["name"], entry.get("points", 0)
        self._claim(name, entry)
        if not points:
            entry.complain("A manual case needs points: the most that a person can give.")
        unused = {key: entry.at(key) for key in entry.value if key not in _MANUAL_KEYS}
        for key, node in (dict(scope.relations) | unused).items():
            node.complain(f'{key} has no effect on "{name}", which a person grades.')
        self.manual.append(ManualCase(name, points, scope.case.visibility))

    def _pairs(self, entry: YamlNode, scope: _Scope) -> None:
        node, points = entry.at("pairs"), entry.get("points", 1)
        for name, check in read_pairs(
            node, self._setting._replace(exact=scope.trial.exact)
        ).items():
            trials = [scope.trial._replace(check=check)]
            self._add(entry, scope, f"{folder_name(node)}/{name}", trials, points)

    def _suite(self, entry: YamlNode, scope: _Scope) -> None:
        # It starts pytest, which no other assignment should have to load.
        from grader.assignment.suite_reader import limits_of_tests, read_suite

        node, data = entry.at("suite"), {**self._files, **scope.trial.files}
        limits = limits_of_tests(scope.trial.limits, entry.get("limits", {}))
        scope = scope._replace(trial=scope.trial._replace(limits=limits))
        for test in read_suite(node, self._setting, data, scope.case.visibility):
            name = f"{test.check.file}: {test.name}" if test.name in self._names else test.name
            case = scope.case._replace(visibility=test.visibility, number=test.number)
            trials = [scope.trial._replace(check=test.check)]
            points = entry.get("points", 1) if test.weight is None else test.weight
            self._add(entry, scope._replace(case=case), name, trials, points)

    def _include(self, node: YamlNode, scope: _Scope) -> None:
        self._includes += 1
        if node.path in scope.including or self._includes > _MOST_INCLUDES:
            node.complain(
                f"{node.value} includes itself, or there are over {_MOST_INCLUDES} includes."
            )
            return
        root = node.author_files.open(node.path, "case_file", asker=node)
        self._entries(root.at("cases"), scope._replace(including=[*scope.including, node.path]))

    def _inherit(self, entry: YamlNode, outer: _Scope) -> _Scope:
        case, scaled_by = outer.case, entry.at("scaled_by")
        functions = [each.value for each in scaled_by.items()] if scaled_by.sound else []
        if functions:
            self._setting.need_key(scaled_by, "scaled_by")
            self._setting.need_functions(scaled_by, functions)
        return _Scope(
            case._replace(
                visibility=entry.get("visibility", case.visibility),
                hint=entry.get("hint", case.hint),
                scaled_by=functions or case.scaled_by,
            ),
            inherit(entry, outer.trial, self._files, self._setting),
            [
                *outer.relations,
                *((key, entry.at(key)) for key in _RELATIONS if entry.at(key).sound),
            ],
            outer.including,
        )

    def _trials(self, entry: YamlNode, inherited: Trial) -> list[Trial]:
        several = entry.one_key_of(*READERS, "all_of") == "all_of"
        setting = self._setting._replace(exact=inherited.exact)
        trials = []
        for part in entry.at("all_of").items() if several else [entry]:
            if part.sound and (kind := part.one_key_of(*READERS)):
                files = {**inherited.files, **read_files(part.at("files"), self._files)}
                trials.append(
                    inherited._replace(check=READERS[kind](part.at(kind), setting), files=files)
                )
        return trials

    def _add(
        self, entry: YamlNode, scope: _Scope, name: str, trials: list[Trial], points: float
    ) -> None:
        self._claim(name, entry)
        case = scope.case._replace(
            name=name,
            trials=trials,
            points=points,
            deduct=entry.get("deduct", 0),
            cap=entry.get("cap", None),
        )
        for holder in (name, *case.groups):
            self._names[holder].append(name)
        self._read.append((case, scope))

    def _claim(self, name: str, node: YamlNode) -> None:
        if name in self._names:
            node.complain(f'The name "{name}" is taken. Give each case and group its own.')
        self._names.setdefault(name, [])

    def _relate(self, case: Case, scope: _Scope, order: Mapping[str, tuple[int, Case]]) -> Case:
        related: dict[str, list[str]] = {key: [] for key in _RELATIONS}
        # A group's needs_any and a case's own are two gates, and each must be passed.
        choices = []
        for key, node in scope.relations:
            names = [name for name in self.resolve(node) if name != case.name]
            related[key] += names
            choices += [names] if key == "needs_any" and names else []
            for name in names if key != "follows" else ():
                position, other = order[name]
                if position > order[case.name][0]:
                    node.complain(f'{key} can name only earlier cases. Move "{name}" up.')
                elif case.visibility == VISIBLE and other.visibility != VISIBLE:
                    node.complain(f'A visible case would give away the result of "{name}".')
        return case._replace(
            needs=related["needs"],
            needs_any=choices,
            follows=related["follows"],
            waived_by=related["waived_by"],
        )


def _ending_charged_once(cases: list[Case]) -> list[Case]:
    """With signals, what is not declared is free, and one case on ending speaks for all."""

    def freed(trial: Trial) -> Trial:
        if isinstance(trial.check, Session) and trial.signals and not trial.check.then:
            return trial._replace(check=trial.check._replace(then="any"))
        return trial

    if not any(getattr(trial.check, "then", "") == "ends" for c in cases for trial in c.trials):
        return cases
    return [case._replace(trials=list(map(freed, case.trials))) for case in cases]
