"""`pytest --submission=DIR` shows each case as a test. Without that option, this does nothing.

pytest loads this file in every project of the environment, so the engine is imported late.
"""

import sys
from pathlib import Path

import pytest

_SETTINGS_THAT_LOAD_CODE = ("addopts", "pythonpath")


def pytest_addoption(parser: pytest.Parser) -> None:
    group = parser.getgroup("run-grader", "grading a submission")
    group.addoption(
        "--submission", metavar="DIR", help="run an assignment's cases on DIR, and no other test"
    )
    group.addoption(
        "--submission-assignment",
        metavar="NAME",
        help="a built-in name or a path (default: the files decide)",
    )


@pytest.hookimpl(tryfirst=True)
def pytest_load_initial_conftests(early_config: pytest.Config) -> None:
    """Runs before pytest looks for a conftest.py, which in a submission is student code."""
    given = early_config.known_args_namespace
    if given.submission is None:
        return
    given.noconftest = True
    submission = Path(given.submission).resolve()
    theirs = submission.parent if submission.is_file() else submission
    settings = early_config.inipath
    inside = settings is not None and settings.resolve().is_relative_to(submission)
    if inside and any(map(early_config.getini, _SETTINGS_THAT_LOAD_CODE)):
        raise pytest.UsageError(
            f"pytest has read {settings}, with which the submission can change this run. "
            "Start pytest outside the submission, and write --submission=DIR with its = sign."
        )
    # `python -m pytest` puts the working folder first, where a random.py would be imported.
    sys.path[:] = [folder for folder in sys.path if Path(folder).resolve() != theirs]
    if early_config.rootpath.resolve().is_relative_to(submission):
        # They would write .pytest_cache into the submission.
        early_config.pluginmanager.set_blocked("cacheprovider")
        early_config.pluginmanager.set_blocked("stepwise")


def pytest_configure(config: pytest.Config) -> None:
    if config.option.submission is not None:
        from grader.pytest_plugin.collection import CaseCollection

        config.pluginmanager.register(CaseCollection(), "run-grader-cases")
