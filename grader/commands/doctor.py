"""Say which tools this machine has, and what it can and cannot confine."""

import importlib.util
import platform
from collections.abc import Iterator, Sequence

from grader.commands import options
from grader.execution import guarantees
from grader.execution.sandbox import usable_cores
from grader.execution.switches import has_warden, switched_off
from grader.languages.cpp import compiler
from grader.languages.python.program import PythonProgram
from grader.model.assignment import Language
from grader.model.errors import ToolMissingError
from grader.storage import cache

_WHY_ABSENT = {
    "namespaces": "the kernel or the container does not allow them",
    "user": "it needs root, and a Python and packages that other users can read",
    "landlock": "it needs Linux 5.13 or later, with Landlock switched on",
    "seccomp": "it needs libseccomp: sudo apt-get install libseccomp2",
}


def run(arguments: Sequence[str]) -> int:
    epilog = "exit status: 0 if every guarantee holds, 1 if not"
    options.parser("doctor", __doc__, epilog).parse_args(arguments)
    machine = guarantees.probe(PythonProgram.needs(Language("python")))
    layers, found = machine.layers, guarantees.guarantees(machine)
    print("Machine", *_machine(), "", "Layers of confinement", *_layers(layers), sep="\n")
    print("\nStudent code")
    for promise, gap in found:
        print(_row(not gap, promise, gap))
    if any(gap for _, gap in found):
        print("\nGrade only your own code here, or accept the gaps above. See docs/security.md.")
        return 1
    return 0


def _machine() -> Iterator[str]:
    yield f"  {platform.system()} {platform.release()}, Python {platform.python_version()}"
    yield f"  {usable_cores()} usable cores; cache in {cache.folder()}"
    try:
        yield _row(True, "C++ compiler", " ".join(compiler.find()))
    except ToolMissingError as error:
        yield _row(False, "C++ compiler", str(error))
    for name, module in (("mypy", "mypy"), ("C++ parser", "tree_sitter_cpp")):
        present = importlib.util.find_spec(module) is not None
        yield _row(present, name, "" if present else f"python -m pip install {module}")


def _layers(present: Sequence[str]) -> Iterator[str]:
    for layer, why in _WHY_ABSENT.items():
        if {layer, "warden"} & set(switched_off()):
            why = "switched off by GRADER_WITHOUT"
        elif not has_warden():
            why = "it needs Linux"
        yield _row(layer in present, layer, "" if layer in present else why)


def _row(good: bool, name: str, remark: str) -> str:
    return f"  {'yes' if good else 'NO '}  {name}" + (f": {remark}" if remark else "")
