"""What a test file imports from gradescope-utils, so that it runs without that package."""

import functools
import os
import sys
import types
from collections.abc import Callable
from typing import Any

Test = Callable[..., Any]


def install(scores: list[float]) -> None:
    """A test with partial credit adds the share that it gives to `scores`."""

    def noting(attribute: str, default: object = None) -> Callable[..., Callable[[Test], Test]]:
        def decorator(value: object = default, *_: object) -> Callable[[Test], Test]:
            def note(test: Test) -> Test:
                setattr(test, attribute, value)
                return test

            return note

        return decorator

    def passing(test: Test, **given: object) -> Test:
        @functools.wraps(test)
        def run(*arguments: object) -> Any:
            return test(*arguments, **given)

        return run

    def partial_credit(most: float) -> Callable[[Test], Test]:
        def set_score(score: float) -> None:
            scores.append(score / most if most else 1)

        return lambda test: noting("__weight__")(most)(passing(test, set_score=set_score))

    def leaderboard(*_: object, **__: object) -> Callable[[Test], Test]:
        return lambda test: passing(test, set_leaderboard_value=lambda value: None)

    def check_submitted_files(paths: list[str], base: str = "") -> list[str]:
        return [path for path in paths if not os.path.isfile(path)]

    decorators: dict[str, object] = {
        name: noting(f"__{name}__") for name in ("weight", "number", "visibility", "tags")
    }
    decorators |= {"partial_credit": partial_credit, "leaderboard": leaderboard}
    decorators["hide_errors"] = noting("__hide_errors__", "Test failed")
    package = "gradescope_utils.autograder_utils"
    modules: dict[str, dict[str, object]] = {
        "gradescope_utils": {},
        package: {},
        f"{package}.decorators": decorators,
        f"{package}.files": {"check_submitted_files": check_submitted_files},
        f"{package}.json_test_runner": {"JSONTestRunner": object},
    }
    for name, names in modules.items():
        sys.modules[name] = module = types.ModuleType(name)
        vars(module).update(names, __path__=[])
        parent, _, last = name.rpartition(".")
        if parent:
            setattr(sys.modules[parent], last, module)
