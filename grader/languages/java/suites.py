"""An author's JUnit file: list its tests, build it against a student's classes, and run it."""

import re
from collections.abc import Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from grader.execution.records import Job, Run
from grader.languages import endings, suite_runs
from grader.languages.compiled import OURS
from grader.languages.java import GRAMMAR, build_errors, crashes, jdk, junit, sources
from grader.languages.java.program import JavaProgram
from grader.languages.suite_runs import Event
from grader.model.assignment import Language, Limits, Trial, Wanted
from grader.model.errors import GraderError
from grader.model.finding import Finding, Outcome, Reason
from grader.model.source import Files, Source, overlay
from grader.model.text import encode, encode_files

if TYPE_CHECKING:
    from tree_sitter import Node

_TESTS = {"Test", "ParameterizedTest", "RepeatedTest", "TestFactory"}
_SKIPPED = {"Disabled", "Ignore"}
_RUNNER = ("Tests.java", "Json.java", "Replies.java")
# JUnit's own start is not the first test's time.
_START_SECONDS = 3
_MOST_BUILDS = 3
_COMPARED = re.compile(r"(.*?)(?: ==> )?expected: ?<(.*)> but was: ?<(.*)>", re.DOTALL)
# A student's class named Test or Assertions would win over these, were they not named.
_WILDCARDS = {"org.junit.jupiter.api": ("Test", "Assertions"), "org.junit": ("Test", "Assert")}


def collect(
    language: Language, wanted: Wanted, reference: Source | None, files: Files, data: Files
) -> list[dict[str, Any]]:
    """A test is named FILE::CLASS::METHOD, and then its first and its last line."""
    from grader.languages import trees

    ((file, text),) = files.items()
    root = trees.parse(GRAMMAR, text.encode())
    for node in trees.walk(root):
        if node.is_error:
            raise GraderError(f"{file}, line {node.start_point[0] + 1}: this is not Java.")
    return list(_tests_in(root, file, ()))


def run(
    program: JavaProgram, files: Files, tests: Sequence[str], data: Files, trial: Trial
) -> dict[str, Outcome]:
    ((file, text),) = files.items()
    suite, jars = Source(file, {file: text}), junit.class_path()
    classes, outcomes = _build(program, suite, tests, jars)
    package = sources.package_of(text) or program.package
    runner = jdk.own_classes(_RUNNER, program.sandbox, jars)
    command = jdk.run_command([OURS, *jars], f"{OURS}.Tests", calls_back=True)
    laid_out = overlay(program.data, {**encode_files(data), **classes, **runner})

    def start(pending: Sequence[str], limits: Limits) -> tuple[Run, list[Event]]:
        limits = limits._replace(
            cpu_seconds=limits.cpu_seconds + _START_SECONDS,
            wall_seconds=limits.wall_seconds + _START_SECONDS,
        )
        job = Job(laid_out, command, maps_freely=True, renewals=2 * len(pending) + 2)
        job = program.limited(job, limits)
        run, events = suite_runs.sealed(
            program, lambda seal: job._replace(stdin=encode("\n".join([seal, package, *pending])))
        )
        if not events and run.stop is None:
            raise GraderError(f"JUnit does not start on this machine: {run.stderr[-500:]}")
        return run, events

    rest = [test for test in tests if test not in outcomes]
    return outcomes | suite_runs.run_all(
        program, rest, trial.limits, start, lambda event: _outcome(event, program, suite)
    )


def _tests_in(holder: "Node", file: str, outer: Sequence[str]) -> Iterator[dict[str, Any]]:
    from grader.languages.trees import field_text, text_of

    for node in holder.named_children:
        modifiers = "".join(text_of(each) for each in node.children if each.type == "modifiers")
        marks = set(re.findall(r"@(?:\w+\.)*(\w+)", modifiers))
        name = field_text(node, "name")
        if marks & _SKIPPED:
            continue
        if node.type == "class_declaration" and (body := node.child_by_field_name("body")):
            inner = list(_tests_in(body, file, [*outer, name]))
            if inner and re.search(r"\babstract\b", modifiers):
                raise GraderError(f"The tests of {name} are inherited. Move them to the subclass.")
            yield from inner
        elif node.type == "method_declaration" and marks & _TESTS:
            title = re.search(r'@DisplayName\s*\(\s*"([^"\\]+)"\s*\)', modifiers)
            first, last = node.start_point[0] + 1, node.end_point[0] + 1
            yield {
                "id": f"{file}::{'$'.join(outer)}::{name} {first} {last}",
                "name": title[1] if title else name,
                "file": file,
                "line": first,
                **dict.fromkeys(("visibility", "weight", "number", "instead")),
            }


def _build(
    program: JavaProgram, suite: Source, tests: Sequence[str], jars: Sequence[str]
) -> tuple[Mapping[str, bytes], dict[str, Outcome]]:
    """A test that cannot be compiled, say for a method that is not written yet, fails alone."""
    lines = _guarded(sources.in_package(suite.text, program.package)).split("\n")
    spans = {test: [int(word) for word in test.split()[-2:]] for test in tests}
    outcomes: dict[str, Outcome] = {}
    for _ in range(_MOST_BUILDS):
        texts = {suite.main: "\n".join(lines)}
        options = [*program.release_options(), "-Xmaxerrs", "1000", "-nowarn"]
        run = jdk.compile_files(texts, program.sandbox, options, jars, program.classes)
        if run.succeeded:
            return run.collected(), outcomes
        errors = build_errors.messages(run.stderr)
        homes = [
            next((test for test, (first, last) in spans.items() if first <= e.line <= last), "")
            for e in errors
        ]
        if not errors or "" in homes:
            break
        for test, error in zip(homes, errors, strict=True):
            finding = _uncompiled(program, suite, error, texts)
            outcomes.setdefault(test, Outcome(finding))
            first, last = spans[test]
            lines[first - 1 : last] = [""] * (last - first + 1)
    if not (errors or run.stop):
        raise GraderError(f"javac could not build {suite.main}: {run.stderr[-500:]}")
    shared = (error for error, home in zip(errors, homes, strict=True) if not home)
    finding = endings.build_stopped(run) or _uncompiled(
        program, suite, next(shared, errors[0]), texts
    )
    return {}, dict.fromkeys(tests, Outcome(finding.having(stage="collecting")))


def _guarded(text: str) -> str:
    for package, names in _WILDCARDS.items():
        named = "".join(f" import {package}.{name};" for name in names)
        text = text.replace(f"import {package}.*;", f"import {package}.*;{named}", 1)
    return text


def _uncompiled(
    program: JavaProgram, suite: Source, error: build_errors.Message, texts: Files
) -> Finding:
    finding = build_errors.explain_messages(program.source, [error], texts)
    if finding.places:
        return finding
    said = "The test cannot be compiled with your classes. Check their names, and those and the "
    facts = {"said": f"{said}types of their methods.", "error": error.text}
    line = suite.place(suite.main, error.line).code
    return Finding(Reason.TEST_FAILED, {**facts, "test_line": line}, (), error.text)


def _outcome(event: Event, program: JavaProgram, suite: Source) -> Outcome:
    failure = event["failure"]
    return Outcome(failure and _finding(failure, program, suite), 0, event["seconds"])


def _finding(failure: Event, program: JavaProgram, suite: Source) -> Finding:
    in_test = [place.code for place in crashes.own_frames(suite, failure.get("frames"))]
    facts = {"test_line": "".join(in_test[:1]), "printed": failure.get("printed", "")}
    if "TestAbortedException" in failure["bases"] or failure["raised"] == "$skipped":
        said = "It was skipped, so it has not passed."
        return Finding(Reason.TEST_FAILED, {**facts, "said": said})
    crash = program.exception(failure)
    if crash.places or "AssertionError" not in failure["bases"]:
        return crash.having(**facts)
    message = re.sub(r"@[0-9a-f]{5,}", "", failure["message"])
    compared = _COMPARED.fullmatch(message)
    facts["said"] = (compared[1] if compared else message).strip()
    if compared:
        facts |= {"expected": compared[2], "got": compared[3]}
    return Finding(Reason.TEST_FAILED, facts, (), message)
