"""Python."""

from grader.languages.descriptor import Descriptor
from grader.languages.python import imports

DESCRIPTOR = Descriptor(
    "grader.languages.python.program:PythonProgram",
    suffixes=(".py",),
    parts=imports.parts,
    compiled_suffixes=(".pyc", ".pyd", ".pyi", ".pyw", ".so"),
)
