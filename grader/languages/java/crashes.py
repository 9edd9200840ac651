"""An exception, from a stack trace or from the reply to a call, as a finding."""

import re
from collections.abc import Iterator, Mapping
from typing import Any

from grader.execution.records import Run
from grader.languages import endings
from grader.languages.explaining import MOST_SEARCHED, own_path
from grader.languages.java import build_errors, meanings
from grader.model.finding import Finding, Place, Reason
from grader.model.source import Source

_MOST_FRAMES = 4
_UNCAUGHT = 'Exception in thread "main" '
_THROWN = re.compile(r"(?:[\w$]+\.)*(?:\w+\$)*(\w+)(?::? ?(.*))")
_FRAME = re.compile(r"^\tat (?![\w.]+/)\S*\.([\w$<>]+)\(([^():]+):(\d{1,7})\)", re.MULTILINE)
_NO_MAIN = re.compile(r"Error: (Main method|Could not find or load main|'main' method)")
_NO_MACHINE = re.compile(r"initialization of VM|create the Java Virtual|error while loading shared")


def never_started(run: Run) -> bool:
    return bool(_NO_MACHINE.search(run.stderr[:2000] + run.stdout[:2000]))


def explain(source: Source, run: Run) -> Finding | None:
    # On a terminal, both streams arrive as one.
    said = run.stderr or run.stdout
    if _NO_MAIN.match(said):
        note = "a program starts at: public static void main(String[] args)"
        return endings.missing_function("main", ()).having(note=note)
    if _UNCAUGHT not in said:
        return None
    trace = said.rpartition(_UNCAUGHT)[2][:MOST_SEARCHED]
    if trace.startswith("java.lang.ExceptionInInitializerError"):
        trace = trace.split("Caused by: ", 1)[-1]
    thrown = _THROWN.match(trace[:1000])
    frames = _FRAME.findall(trace.partition("Caused by: ")[0])
    reply = {
        "raised": thrown[1] if thrown else "an exception",
        "message": thrown[2] if thrown else "",
        "frames": [[file, int(line), method] for method, file, line in frames],
        "in_scanner": "java.util.Scanner." in trace,
    }
    return from_reply(source, reply)


def from_reply(source: Source, reply: Mapping[str, Any]) -> Finding:
    """It may hold anything. Its frames have the innermost first."""
    kind, message = str(reply.get("raised")), str(reply.get("message") or "")
    if kind == "OutOfMemoryError":
        return endings.limit("processes" if "native thread" in message else "memory")
    if kind == "$missing":
        name, *defined = message.split()[:500] or [""]
        return endings.missing_function(name, defined)
    if kind == "$unfit":
        name, _, types = message.partition(" ")
        return Finding(Reason.WRONG_SIGNATURE, {"function": name, "types": types})
    # These name an object by its address, which changes.
    error = re.sub(r"@[0-9a-f]{5,}", "", f"{kind}: {message}").removesuffix(": ")
    facts = {"kind": kind, "meaning": meanings.EXCEPTIONS.get(kind, ""), "error": error}
    places = list(dict.fromkeys(own_frames(source, reply.get("frames"))))[:_MOST_FRAMES][::-1]
    if reply.get("in_scanner") and kind in ("NoSuchElementException", "IllegalStateException"):
        facts |= _scanner_slip(source, kind)
    reason = Reason.OWN_ASSERT if kind == "AssertionError" else Reason.EXCEPTION
    return Finding(reason, facts, places, kind)


def own_frames(source: Source, frames: object) -> Iterator[Place]:
    for frame in frames[:200] if isinstance(frames, list) else []:
        match frame:
            case [str(file), int(line), str(method)] if 0 < line < 1 << 30:
                if path := own_path(source, file):
                    yield source.place(path, line, method if method.isidentifier() else "")


def _scanner_slip(source: Source, kind: str) -> dict[str, str]:
    made = build_errors.readers(source)
    if kind == "IllegalStateException":
        return {"meaning": meanings.CLOSED_SCANNER}
    if len(made) > 1:
        return {"meaning": f"{meanings.EXCEPTIONS[kind]} {meanings.SECOND_SCANNER}"}
    if made and not re.search(r"\bstatic\b", made[0].code):
        where = f"{made[0].file}, line {made[0].line}"
        return {"note": f"if {where} runs twice, its second Scanner finds no input left"}
    return {}
