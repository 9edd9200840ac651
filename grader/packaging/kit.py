"""The files that students get: the visible cases, and nothing that gives away more."""

from collections.abc import Iterator, Set

from grader.grading import mistakes
from grader.grading.layout import Layout
from grader.languages.table import LANGUAGES
from grader.languages.tools import parser_packages
from grader.model.assignment import VISIBLE, Assignment, Case, Mistake
from grader.model.checks import Call, Check, Io, Rule, Script, Session, StudentTests, Suite
from grader.model.errors import GraderError
from grader.model.text import count, encode, shell_word
from grader.packaging import contents, needs, packed

# pexpect and ptyprocess drive terminals on Linux; the other two write --html.
_PACKAGES = ("pexpect", "ptyprocess", "jinja2", "markupsafe")
# All that a kit gets of each kind of check. A call's alternatives are edits of the reference.
_PUBLIC_FIELDS: dict[type, str] = {
    Io: "stdin demands arguments sanitize checker",
    Script: "target arguments as_bytes",
    Suite: "file test key instead",
    StudentTests: "file",
    Call: "function parameters inputs answers is_stated in_place prints raises demands stdin "
    "each_of sanitize checker length",
    Session: "turns then call dialogue_only arguments demands",
    Rule: "name options",
}


def files(assignment: Assignment, cores: int) -> dict[str, bytes]:
    public = _for_students(assignment, cores)
    return {
        "README.txt": _readme(public),
        "run_grader.py": contents.template("kit_launcher.py"),
        **{f"data/{name}": encode(text) for name, text in public.files.items()},
        **contents.engine(without=["packaging"]),
        **contents.frozen(public),
        **contents.notices(assignment),
        **{name: data for package in _PACKAGES for name, data in packed.files(package).items()},
    }


def unchecked(assignment: Assignment) -> list[str]:
    """The visible cases that need something which stays out of the kit."""

    def is_held_back(check: Check) -> bool:
        if isinstance(check, Suite):
            return not _is_shared(check, assignment)
        code = check if isinstance(check, Script) else getattr(check, "checker", None)
        unshared = code and code.target.rpartition(":")[0] not in assignment.shared
        return bool(unshared) or isinstance(check, StudentTests)

    visible = (case for case in assignment.cases if case.visibility == VISIBLE)
    return [case.name for case in visible if any(is_held_back(t.check) for t in case.trials)]


def _is_shared(check: Suite, assignment: Assignment) -> bool:
    return set(assignment.suites[check.key]) <= set(assignment.shared)


def _for_students(assignment: Assignment, cores: int) -> Assignment:
    """Built up field by field, so that a field that is added later is not shipped unseen."""
    visible = [case for case in assignment.cases if case.visibility == VISIBLE]
    if not visible:
        raise GraderError(f"{assignment.title} has no visible case, so a kit would check nothing.")
    names = {case.name for case in visible}
    suites = (t.check for case in visible for t in case.trials if isinstance(t.check, Suite))
    return Assignment(
        name=assignment.name,
        title=assignment.title,
        language=needs.as_on_gradescope(assignment.language)._replace(uses_own_packages=True),
        code={name: text for name, text in assignment.code.items() if name in assignment.shared},
        suites={s.key: assignment.suites[s.key] for s in suites if _is_shared(s, assignment)},
        wanted=assignment.wanted,
        files=assignment.files,
        cases=[_public_case(case, names) for case in visible],
        mistakes=list(_public_mistakes(assignment, names, cores)),
        reference=None,
        total=None,
        deadline_seconds=assignment.deadline_seconds,
        origins={},
        verify_files={},
        diagnosis=assignment.diagnosis,
        withheld=len(assignment.cases) - len(visible),
        manual=[case for case in assignment.manual if case.visibility == VISIBLE],
    )


def _public_case(case: Case, visible: Set[str]) -> Case:
    """The loader lets a visible case name a hidden one only in `follows`."""
    return case._replace(
        trials=[trial._replace(check=_public_check(trial.check)) for trial in case.trials],
        follows=[name for name in case.follows if name in visible],
    )


def _public_check(check: Check) -> Check:
    fields = {name: getattr(check, name) for name in _PUBLIC_FIELDS[type(check)].split()}
    if fields.get("call"):
        fields["call"] = _public_check(fields["call"])
    return type(check)(**fields)


def _public_mistakes(assignment: Assignment, visible: Set[str], cores: int) -> Iterator[Mistake]:
    """Only those that a visible case can show, each as digests of its behaviour there."""
    for mistake in assignment.mistakes:
        shown_by = [name for name in mistake.shown_by if name in visible]
        known = mistakes.behaviours(assignment, mistake, cores) if shown_by else {}
        seen = {name: known[name] for name in shown_by if name in known}
        if set(seen.values()) - {mistakes.PASSED}:
            functions = Layout(assignment).functions_of(mistake)
            yield Mistake(mistake.name, mistake.hint, shown_by, None, seen, sorted(functions))


def _to_install(public: Assignment) -> str:
    checks = [trial.check for case in public.cases for trial in case.trials]
    rules = {check.name for check in checks if isinstance(check, Rule)} - {"builds"}
    tests = [name for files in public.suites.values() for name in files]
    tools = ["pytest"] if any(name.endswith(".py") for name in tests) else []
    tools += sorted(rules & {"mypy", "ruff"})
    if rules and (grammar := LANGUAGES[public.language.name].grammar):
        tools += parser_packages(grammar)
    if not (wanted := [*tools, *public.language.packages]):
        return "There is nothing else to install."
    when = "Also run" if tools else "To import the packages that are allowed, run"
    return f"{when}: python -m pip install {' '.join(map(shell_word, wanted))}"


def _readme(public: Assignment) -> bytes:
    tools = LANGUAGES[public.language.name].needs
    more = f"{count(public.withheld or 0, 'more case')} will run on Gradescope"
    values = {
        "TITLE": " ".join(public.title.split()),
        "FILE": public.wanted.file.replace("*", "NAME"),
        "DATA": ", with a copy of the files in data/" if public.files else "",
        "TOOLS": f", and {tools}" if tools else "",
        "INSTALL": _to_install(public),
        "MORE": more if public.withheld else "The same cases will run on Gradescope",
    }
    return contents.template("kit_readme.txt", values)
