"""Say which tools this machine has, and what it can and cannot confine."""

import os
import platform
import sysconfig
from collections.abc import Iterator, Sequence

from grader.commands import options
from grader.execution import guarantees
from grader.execution.sandbox import Needs, usable_cores
from grader.execution.switches import has_warden, switched_off
from grader.languages.table import LANGUAGES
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
    machine = guarantees.probe(Needs(packages_folder()))
    layers, found = machine.layers, guarantees.guarantees(machine)
    print("Machine", *_machine(), "", "Layers of confinement", *_layers(layers), sep="\n")
    print("\nStudent code")
    for promise, gap in found:
        print(_row(not gap, promise, gap))
    if any(gap for _, gap in found):
        print("\nGrade only your own code here, or accept the gaps above. See docs/security.md.")
        return 1
    return 0


def packages_folder() -> list[str]:
    """Confined tools, such as mypy, must be able to read it."""
    return [path for path in [sysconfig.get_path("purelib")] if os.path.isdir(path)]


def _machine() -> Iterator[str]:
    yield f"  {platform.system()} {platform.release()}, Python {platform.python_version()}"
    yield f"  {usable_cores()} usable cores; cache in {cache.folder()}"
    for language in LANGUAGES.values():
        for name, present, remark in language.program_class().tools():
            yield _row(present, name, remark)


def _layers(present: Sequence[str]) -> Iterator[str]:
    for layer, why in _WHY_ABSENT.items():
        if {layer, "warden"} & set(switched_off()):
            why = "switched off by GRADER_WITHOUT"
        elif not has_warden():
            why = "it needs Linux"
        yield _row(layer in present, layer, "" if layer in present else why)


def _row(good: bool, name: str, remark: str) -> str:
    return f"  {'yes' if good else 'NO '}  {name}" + (f": {remark}" if remark else "")
