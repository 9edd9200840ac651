"""The compiler's, the library's and the sanitizers' messages, in plain words."""

import re
from collections.abc import Sequence

from grader.execution.records import Run
from grader.languages import endings
from grader.languages.cpp import harness
from grader.languages.cpp.sources import own_path
from grader.model.checks import Call
from grader.model.finding import Finding, Place, Reason
from grader.model.source import Source

_MOST_ERRORS = 3
_MOST_SEARCHED = 60_000
_PLACE = r"([^\s:][^:\n]{0,200}):(\d{1,7})"
_BUILD_ERROR = re.compile(rf"^{_PLACE}(?::\d+)?: (?:fatal )?error: (.*)", re.MULTILINE)
_BUILD_MEANINGS = {
    # Apple's linker also names _main as the caller of whatever else is undefined.
    r'undefined reference to .(main|w?WinMain)\b|"_main", referenced|(?m:^\s*_main, referenced)'
    r"|undefined symbol: main\b": "The file has no main function.",
    r"multiple definition|duplicate symbol|redefinition of": "The same name is defined twice.",
    r"undefined reference|[Uu]ndefined symbol": "A function is declared and called but never "
    "defined. Check that its definition matches its prototype exactly.",
    r"expected .[;,].": "A semicolon is probably missing, on this line or the one before.",
    r"not declared|undeclared|not a member of|does not name a type|unknown type": "A name is not "
    "known here. Check its spelling, its prototype and your #include lines.",
    r"at end of input|expected .\}.": "A closing brace is probably missing.",
    r"No such file|file not found|Permission denied": "An #include names a file that is not here.",
    r"no matching function|too (few|many) arguments|cannot convert": "The arguments of a call do "
    "not match the function's parameters.",
}
_LINKER = re.compile(
    r"(?:undefined reference|multiple definition|duplicate symbol|error: )[^;\n]*"
    r"|(?<=^  )\S.*(?=, referenced from)",
    re.MULTILINE,
)
_LINKER_SUMMARY = re.compile("ld returned|linker command failed")
_WARNING_MEANINGS = {
    "return-type": "a function can end here without returning its value",
    "uninitialized": "a variable is read before it is given a value",
}
_WARNING = re.compile(
    rf"^{_PLACE}:\d+: warning: .*\[-W({'|'.join(_WARNING_MEANINGS)})\]", re.MULTILINE
)
_SANITIZER = re.compile(r"runtime error: (.*)|ERROR: AddressSanitizer: ([\w-]+)")
_SANITIZER_MEANINGS = {
    "overflow on|buffer-(over|under)flow|out of bounds|insufficient space|^ABRT": "It used an "
    "index that is outside an array or a string.",
    "use-after": "It used a variable after its life had ended.",
    "integer overflow": "A number grew too large for its type.",
    "without returning": "A function ended without returning its value.",
    "not a valid value": "It read a variable that was never given a value.",
    "stack-overflow": "It ran out of stack: a recursion never ends, or a local array is huge.",
}
_PLAINER = {"ABRT": "an index out of range", "SEGV": "a use of memory that is not its own"}
# As glibc, Apple, and MinGW with each of its two runtimes word it.
_FAILED_ASSERTS = (
    re.compile(rf"^[^:\n]*: {_PLACE}: .*Assertion .* failed", re.MULTILINE),
    re.compile(r"Assertion failed: .{0,1000}?, file (.{1,200}), line (\d{1,7})"),
    re.compile(r"Assertion failed!\s+Program: .*\s+File: (.{1,200}), Line (\d{1,7})"),
)
_THROWN = re.compile(
    r"(?:throwing an instance of '|exception of type )([\w:]+)'?(?:\s+what\(\):)?(.*)"
)


def first_own_error(source: Source, messages: str) -> tuple[str, str] | None:
    """The file and line of the compiler's first error, if the student's code alone is at fault."""
    found = _BUILD_ERROR.search(messages[:_MOST_SEARCHED])
    own = found and own_path(source, found[1]) and harness.FILE not in messages
    return (found[1], found[2]) if found and own else None


def explain_build(source: Source, messages: str) -> Finding:
    messages = messages[:_MOST_SEARCHED]
    errors = _in_own_files(source, _BUILD_ERROR.findall(messages))
    places = [source.place(file, int(n), detail=said) for file, n, said in errors[:_MOST_ERRORS]]
    # The linker's lines start with the name of a temporary file, which changes every time.
    linker = () if errors else dict.fromkeys(_LINKER.findall(messages))
    kept = [line for line in linker if not _LINKER_SUMMARY.search(line)][:_MOST_ERRORS]
    meaning = _meaning(_BUILD_MEANINGS, errors[0][2] if errors else messages)
    facts = {"tool": "compiler", "messages": kept, "meaning": meaning}
    return Finding(Reason.NO_COMPILE, facts, places, meaning or "")


def explain_warnings(source: Source, messages: str) -> list[Place]:
    found = _in_own_files(source, _WARNING.findall(messages[:_MOST_SEARCHED]))
    places = (Place(file, int(line), detail=_WARNING_MEANINGS[kind]) for file, line, kind in found)
    return list(dict.fromkeys(places))[:_MOST_ERRORS]


def explain_call(call: Call) -> Finding:
    types = ", ".join(harness.argument_types(call.inputs))
    types = types.replace("Text", "string").replace("Letter", "char").replace("List", "array")
    return Finding(Reason.WRONG_SIGNATURE, {"function": call.function, "types": types})


def explain_crash(source: Source, run: Run) -> Finding | None:
    # On a terminal, both streams arrive as one.
    messages = (run.stderr or run.stdout)[-_MOST_SEARCHED:]
    if run.stop:
        return None
    asserts = [found for wording in _FAILED_ASSERTS for found in wording.findall(messages)]
    for file, line in _in_own_files(source, asserts):
        return Finding(Reason.OWN_ASSERT, {}, [source.place(file, int(line))])
    if thrown := _THROWN.search(messages):
        if thrown[1] == "std::bad_alloc":
            return endings.limit("memory")
        outside = "A position was past the end of a string." if "out_of_range" in thrown[1] else ""
        error = f"{thrown[1]} {thrown[2].strip()}"
        facts = {"kind": "an exception that nothing caught", "meaning": outside, "error": error}
        return Finding(Reason.EXCEPTION, facts, _own_line(source, messages), thrown[1])
    if report := _SANITIZER.search(messages):
        detail = re.sub(r"0x[0-9a-f]+", "(an address)", report[1] or report[2])
        meaning = _meaning(_SANITIZER_MEANINGS, detail) or "It did something that C++ forbids."
        facts = {"meaning": meaning, "found": _PLAINER.get(detail, detail)}
        places = _own_line(source, messages[report.start() :])
        return Finding(Reason.UNDEFINED_BEHAVIOUR, facts, places)
    return None


def _own_line(source: Source, trace: str) -> list[Place]:
    names = "|".join(re.escape(path.rpartition("/")[2]) for path in source.files)
    found = _in_own_files(source, re.findall(rf"(?:^|[\s/])({names}):(\d{{1,7}})", trace))
    return [source.place(file, int(line)) for file, line in found[:1]]


def _in_own_files(source: Source, found: Sequence[Sequence[str]]) -> list[Sequence[str]]:
    """Of matches that start with a file's name, those about the student's, with its path."""
    return [(path, *rest) for file, *rest in found[:200] if (path := own_path(source, file))]


def _meaning(meanings: dict[str, str], message: str) -> str | None:
    return next((words for pattern, words in meanings.items() if re.search(pattern, message)), None)
