"""Python."""

from grader.languages.descriptor import OUTLINE_RULES, Descriptor
from grader.languages.python import imports

_PYTEST = (
    "pytest==9.2.0 exceptiongroup==1.3.2 iniconfig==2.3.1 packaging==26.4 pluggy==1.7.0 "
    "Pygments==2.21.1 tomli==2.5.0 typing_extensions==4.16.0".split()
)

DESCRIPTOR = Descriptor(
    "Python",
    "grader.languages.python.program:PythonProgram",
    suffixes=(".py",),
    idle_program="{functions}",
    idle_function="def {name}(*args, **kwargs): pass\n",
    parts=imports.parts,
    compiled_suffixes=(".pyc", ".pyd", ".pyi", ".pyw", ".so"),
    rules=(*OUTLINE_RULES, "mypy", "ruff", "type_hints"),
    # Python checks every index itself, so every run of it is as good as sanitized.
    keys="call kwargs own_tests packages python raises sanitize scaled_by suite tests then "
    "today".split(),
    experiments="grader.languages.python.experiments:PythonExperiments",
    suites="grader.languages.python.suites",
    installer="grader.languages.python.packages",
    changes="grader.languages.python.changes:find",
    changes_suffixes=(".py",),
    pins={
        "ruff": ["ruff==0.17.8"],
        **dict.fromkeys(("suite", "tests"), _PYTEST),
        "mypy": "mypy==2.5.0 ast_serialize==0.13.1 librt==0.17.0 mypy_extensions==1.2.0 "
        "pathspec==1.1.1 tomli==2.5.0 typing_extensions==4.16.0".split(),
    },
)
