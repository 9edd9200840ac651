"""An assignment's cases as pytest's items. Student code runs in the engine's sandbox."""

import functools
import os
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import pytest

from grader.assignment import catalog
from grader.commands import options
from grader.commands.table import COULD_NOT_GRADE
from grader.grading import answers, detect, engine
from grader.model.assignment import Case
from grader.model.grade import Grade
from grader.reports import terminal
from grader.reports.errors import explain
from grader.reports.view import Invocation, case_view
from grader.submission.choose import choose
from grader.submission.upload import Upload


class CaseCollection:
    def pytest_collection(self, session: pytest.Session) -> bool:
        """Takes the place of pytest's own search, so that no test file is imported."""
        config = session.config
        try:
            with Upload(Path(config.option.submission)) as upload:
                named = config.option.submission_assignment
                paths = [catalog.locate(named)] if named else detect.assignments_for(upload)
                files = [
                    AssignmentFile.from_parent(
                        session, path=path, nodeid=_node_id(path, config), upload=upload
                    )
                    for path in paths
                ]
        except Exception as error:
            pytest.exit(explain(error), COULD_NOT_GRADE)
        # An editor runs one test by giving its id.
        asked = {argument.partition("::")[2] for argument in config.args} - {""}
        items = [item for file in files for item in session.genitems(file)]
        if unknown := asked - {item.name for item in items}:
            raise pytest.UsageError(f'No case is named "{min(unknown)}".')
        session.items = [item for item in items if item.name in asked or not asked]
        config.hook.pytest_collection_modifyitems(
            session=session, config=config, items=session.items
        )
        config.hook.pytest_collection_finish(session=session)
        session.testscollected = len(session.items)
        return True


class AssignmentFile(pytest.File):
    def __init__(self, *, upload: Upload, **rest: Any) -> None:
        super().__init__(**rest)
        self._assignment = answers.prepare(self.path, options.cores_for_one())
        self._submission = choose(upload, self._assignment.wanted)
        self._secrets = [str(upload.path), str(self.path.parent)]

    def collect(self) -> Iterator["CaseItem"]:
        for case in self._assignment.cases:
            yield CaseItem.from_parent(self, name=case.name, case=case, file=self)

    @functools.cached_property
    def grade(self) -> Grade:
        """All cases at once, so that each has the verdict and the cause that it has in a grade."""
        cores = options.cores_for_one()
        try:
            return engine.grade(self._assignment, self._submission, cores, secrets=self._secrets)
        except Exception as error:
            pytest.exit(explain(error), COULD_NOT_GRADE)


class CaseItem(pytest.Item):
    def __init__(self, *, case: Case, file: AssignmentFile, **rest: Any) -> None:
        super().__init__(**rest)
        self._file = file
        self.extra_keyword_matches.update(case.groups)

    def runtest(self) -> None:
        grade = self._file.grade
        result = next(result for result in grade.results if result.name == self.name)
        self.user_properties += [("score", result.score), ("max_score", result.max_score)]
        given = self.config.option
        invocation = Invocation("run-grader", given.submission, given.submission_assignment)
        case = case_view(result, invocation.again(grade.assignment, result.name))
        if result.status == "unchecked":
            pytest.skip(case.summary)
        if result.failed:
            lines = [*terminal.explanation(case, terminal.Paint()), case.follows]
            pytest.fail("\n".join(lines).rstrip(), pytrace=False)

    def reportinfo(self) -> tuple[Path, int, str]:
        return self.path, 0, self.name


def _node_id(path: Path, config: pytest.Config) -> str:
    inside = path.is_relative_to(config.rootpath)
    return Path(os.path.relpath(path, config.rootpath if inside else path.parent.parent)).as_posix()
