"""What the library and the sanitizers say as a program ends badly, as findings."""

import re

from grader.execution.records import Run
from grader.languages import endings
from grader.languages.explaining import MOST_SEARCHED, PLACE, in_own_files, meaning
from grader.languages.native import meanings
from grader.model.finding import Finding, Place, Reason
from grader.model.source import Source

# This and _THROWN are narrow, since a program that gives up may say much the same itself.
_SANITIZER = re.compile(
    # On a terminal, UBSan changes colour after the place.
    r"(?::\d+|<unknown>):(?:\x1b\[\d+m)* runtime error: (.*)"
    r"|ERROR: AddressSanitizer: (?:attempting (?=d))?([\w-]+)"
)
_LEAK = re.compile(r"^Never freed: (\d{1,12}) bytes from .*", re.MULTILINE)
_PLAINER = {
    "ABRT": "an index out of range",
    "SEGV": "a use of memory that is not its own",
    "attempting": "a free of what was never allocated",
}
# As glibc, Apple, and MinGW with each of its two runtimes word it.
_FAILED_ASSERTS = (
    re.compile(rf"^[^:\n]*: {PLACE}: .*Assertion .* failed", re.MULTILINE),
    re.compile(r"Assertion failed: .{0,1000}?, file (.{1,200}), line (\d{1,7})"),
    re.compile(r"Assertion failed!\s+Program: .*\s+File: (.{1,200}), Line (\d{1,7})"),
)
_THROWN = re.compile(
    r"(?:throwing an instance of '|uncaught exception of type )([\w:]+)'?(?:\s+what\(\):)?(.*)"
)


def explain(source: Source, run: Run, language: str) -> Finding | None:
    # On a terminal, both streams arrive as one.
    messages = (run.stderr or run.stdout)[-MOST_SEARCHED:]
    if run.stop:
        return None
    asserts = [found for wording in _FAILED_ASSERTS for found in wording.findall(messages)]
    for file, line in in_own_files(source, asserts):
        return Finding(Reason.OWN_ASSERT, {}, [source.place(file, int(line))])
    if thrown := _THROWN.search(messages):
        if thrown[1] == "std::bad_alloc":
            return endings.limit("memory")
        error = f"{thrown[1]} {thrown[2].strip()}"
        words = meaning(meanings.EXCEPTIONS, error[:500])
        facts = {"kind": "an exception that nothing caught", "meaning": words, "error": error}
        return Finding(Reason.EXCEPTION, facts, _own_line(source, messages), thrown[1])
    if report := _SANITIZER.search(messages):
        detail = re.sub(r"0x[0-9a-f]+", "(an address)", report[1] or report[2])
        words = meaning(meanings.SANITIZERS, detail) or f"It did something that {language} forbids."
        facts = {"meaning": words, "found": _PLAINER.get(detail, detail)}
        # UBSan names the line before its words, and ASan after them.
        start = messages.rfind("\n", 0, report.start()) + 1
        return Finding(Reason.UNDEFINED_BEHAVIOUR, facts, _own_line(source, messages[start:]))
    if leak := _LEAK.search(messages):
        return Finding(Reason.LEAK, {"bytes": int(leak[1])}, _own_line(source, leak[0]))
    return None


def _own_line(source: Source, trace: str) -> list[Place]:
    names = "|".join(re.escape(path.rpartition("/")[2]) for path in source.files)
    found = in_own_files(source, re.findall(rf"(?:^|[\s/])({names}):(\d{{1,7}})", trace))
    return [source.place(file, int(line)) for file, line in found[:1]]
