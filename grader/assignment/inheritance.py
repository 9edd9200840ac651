"""The keys that a case takes from the groups around it, and whether any case below uses them."""

import datetime
from collections.abc import Callable, Sequence

from grader.assignment.data_files import read_files
from grader.assignment.document import YamlNode
from grader.assignment.setting import Setting
from grader.assignment.signal_reader import read_signals
from grader.model.assignment import Case, Tolerance, Trial
from grader.model.checks import Call, Io, Rule, Script, Session
from grader.model.source import Files


def inherit(entry: YamlNode, trial: Trial, top_files: Files, setting: Setting) -> Trial:
    given = entry.get("limits", {})
    limits = trial.limits._replace(**given)
    if "cpu_seconds" in given and "wall_seconds" not in given:
        limits = limits._replace(wall_seconds=max(limits.wall_seconds, 1.5 * limits.cpu_seconds))
    if "own_tests" in entry.get("ignore", ()):
        setting.need_key(entry.at("ignore"), "own_tests")
    tolerance = entry.get("tolerance", trial.tolerance)
    if entry.at("tolerance").sound:
        tolerance = Tolerance(**tolerance) if isinstance(tolerance, dict) else Tolerance(tolerance)
    return trial._replace(
        files={**trial.files, **read_files(entry.at("files"), top_files)},
        ignore=entry.get("ignore", trial.ignore),
        limits=limits,
        signals=read_signals(entry.at("signals"), trial.signals),
        tolerance=tolerance,
        exact=entry.get("exact", trial.exact),
        partial=entry.get("partial", trial.partial),
        today=_today(entry.at("today"), setting) or trial.today,
    )


def _today(node: YamlNode, setting: Setting) -> str:
    if not node.sound:
        return ""
    setting.need_key(node, "today")
    try:
        moment = datetime.datetime.fromisoformat(node.value)
    except ValueError:
        node.complain('Give a date as "2027-03-11", or a moment as "2027-03-11T09:30".')
        return ""
    return moment.isoformat() if len(node.value) > len("2027-03-11") else node.value


def _runs(case: Case, trial: Trial) -> bool:
    return not isinstance(trial.check, Rule)


def _has_parts(case: Case, trial: Trial) -> bool:
    several_calls = isinstance(trial.check, Call) and "\n" in trial.check.inputs
    return len(case.trials) > 1 or (several_calls and not getattr(trial.check, "each_of", ""))


def _reads_text(case: Case, trial: Trial) -> bool:
    check = trial.check
    if isinstance(check, Call):
        return bool(check.prints or check.demands or check.raises or "order" in trial.ignore)
    return isinstance(check, Io | Session) or (
        isinstance(check, Script) and "own_tests" in trial.ignore
    )


def _is_piped(case: Case, trial: Trial) -> bool:
    return isinstance(trial.check, Io | Call) and _reads_text(case, trial)


# For each key, which trials it has an effect on, and what those are called.
_USERS: dict[str, tuple[Callable[[Case, Trial], bool], str]] = {
    "files": (_runs, "runs the program"),
    "limits": (_runs, "runs the program"),
    "ignore": (_reads_text, "compares text"),
    "signals": (
        lambda _, t: isinstance(t.check, Session | Script) or bool(t.ignore),
        "looks for signals",
    ),
    "tolerance": (lambda _, t: isinstance(t.check, Io | Call | Session), "compares numbers"),
    "today": (_runs, "runs the program"),
    "exact": (_is_piped, "compares the output of a run or a call"),
    "partial": (_has_parts, "has several examples or checks"),
    "scaled_by": (lambda case, _: case.points > 0, "has points"),
}
# The format allows these where they have no effect.
_ONLY_WARNED_OF = ("files", "limits", "ignore", "signals")


def check_effects(entry: YamlNode, cases: Sequence[Case]) -> None:
    """`cases` are all that stand under the entry."""
    trials = [(case, trial) for case in cases for trial in case.trials]
    for key, (uses, what) in _USERS.items():
        node = entry.at(key)
        if trials and node.sound and node.value and not any(uses(*each) for each in trials):
            tell = node.warn if key in _ONLY_WARNED_OF else node.complain
            tell(f"{key} has no effect here, since no case that takes it {what}.")
    if "wording" in entry.get("ignore", ()) and trials and not any(t.signals for _, t in trials):
        entry.at("ignore").warn("To ignore wording has no effect without signals.")
    if entry.get("exact", False) and any(t.exact and (t.ignore or t.tolerance) for _, t in trials):
        entry.at("exact").complain("exact does not go with ignore or tolerance. Give ignore: [].")
