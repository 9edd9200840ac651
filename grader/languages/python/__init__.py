"""Python."""

from grader.languages.descriptor import OUTLINE_RULES, Descriptor
from grader.languages.python import imports

DESCRIPTOR = Descriptor(
    "Python",
    "grader.languages.python.program:PythonProgram",
    suffixes=(".py",),
    idle_program="{functions}",
    idle_function="def {name}(*args, **kwargs): pass\n",
    parts=imports.parts,
    compiled_suffixes=(".pyc", ".pyd", ".pyi", ".pyw", ".so"),
    rules=(*OUTLINE_RULES, "mypy", "type_hints"),
    # Python checks every index itself, so every run of it is as good as sanitized.
    keys="call kwargs own_tests python sanitize scaled_by then today".split(),
    changes="grader.languages.python.changes:find",
    changes_suffixes=(".py",),
    pins={
        "mypy": "mypy==2.5.0 ast_serialize==0.13.1 librt==0.17.0 mypy_extensions==1.2.0 "
        "pathspec==1.1.1 tomli==2.5.0 typing_extensions==4.16.0".split()
    },
)
