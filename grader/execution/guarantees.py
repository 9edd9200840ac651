"""Say which protections this machine gives, by starting a real sandbox and asking it."""

import sys
from collections.abc import Sequence
from typing import NamedTuple

from grader.execution.sandbox import Needs, Sandbox
from grader.execution.switches import has_warden


class Guarantee(NamedTuple):
    promise: str
    # What is left open, or "" if the promise holds.
    gap: str


_NO_RENAME = Guarantee(
    "can move its files between its folders",
    "This kernel's Landlock refuses that, so such a program fails. Use Linux 5.19 or later.",
)


class Machine(NamedTuple):
    layers: Sequence[str]
    # Smaller features that the kernel does not have.
    lacks: Sequence[str]


def probe(needs: Needs) -> Machine:
    """What programs with these needs would run inside."""
    with Sandbox(needs, secrets=(), slots=1, seconds=60) as sandbox:
        return Machine(sandbox.layers, sandbox.lacks)


def guarantees(machine: Machine) -> list[Guarantee]:
    layers, lacks = machine

    def unless(gap: str, *enough: str) -> str:
        return "" if set(enough) & set(layers) else gap

    warden = has_warden()
    reading, writing = "every file that you can", "every file that you can"
    if "user" in layers:
        reading, writing = "files that any user may read", "in folders that any user may write in"
    memory = "" if warden else "Memory and the number of processes may not be limited."
    disk = "Only the size of each file is limited." if sys.platform != "win32" else "No limit."
    if warden:
        disk = "Disk use is sampled, and files that are deleted but still open are not counted."
    return [
        Guarantee(
            "cannot read answers or your files",
            unless(f"Student code can read {reading}.", "namespaces", "landlock"),
        ),
        Guarantee(
            "cannot write outside its folder",
            unless(f"Student code can write {writing}.", "namespaces", "landlock")
            or unless(
                "Student code can change your files' modes.", "namespaces", "user", "seccomp"
            ),
        ),
        Guarantee(
            "cannot read the grader's environment",
            unless(
                "Student code can read the grader's environment variables.",
                *("namespaces", "user", "landlock"),
            ),
        ),
        Guarantee(
            "cannot use the network",
            unless("Student code can use the network.", "namespaces", "seccomp"),
        ),
        Guarantee(
            "cannot signal the grader",
            unless("Student code can signal or kill the grader.", "namespaces", "user", "seccomp"),
        ),
        Guarantee(
            "leaves nothing for a later case",
            unless("Student code can leave data in shared memory or kernel keys.", "seccomp"),
        ),
        Guarantee(
            "leaves no process behind",
            ""
            if (warden and "adoption" not in lacks) or sys.platform == "win32"
            else "A process that student code detaches can outlive the run.",
        ),
        Guarantee("is limited in memory and processes", memory),
        Guarantee(
            "is limited in disk use", unless(f"Total disk use is not held. {disk}", "namespaces")
        ),
        Guarantee(
            "is timed fairly on a busy machine",
            ""
            if warden
            else "Time is limited by the clock, so a very busy machine can fail a case.",
        ),
        Guarantee(
            "finds its memory at the same addresses in every run",
            ""
            if warden and "fixed layout" not in lacks
            else "A compiled program that reads memory it never set can get different grades.",
        ),
        *([_NO_RENAME] if "rename" in lacks else []),
    ]


def gaps(needs: Needs) -> list[str]:
    """What this machine cannot protect, as sentences."""
    return [each.gap for each in guarantees(probe(needs)) if each.gap]
