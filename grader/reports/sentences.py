"""The sentence for each reason. Braces hold the names of a finding's facts."""

from collections.abc import Callable, Mapping
from typing import Any

from grader.model import values
from grader.model.finding import Finding, Reason
from grader.model.text import count, listed, with_article

Facts = Mapping[str, Any]

_LOOK_FOR_A_LOOP = "Look for a loop that never ends."
_LIMITS = {
    "cpu": f"It was still running when its time ran out. {_LOOK_FOR_A_LOOP}",
    "wall": "It sat waiting until its time ran out. Look for a long pause, or a wait for "
    "something that never comes.",
    "memory": "It used more memory than is allowed. Look for a list or string that keeps growing.",
    "processes": "It started more processes or threads than are allowed.",
    "file": "It wrote a file that is larger than is allowed.",
    "disk": "It used more disk space, or made more files, than is allowed.",
    "output": "It printed more output than is allowed. Look for a loop that prints and never ends.",
}
_RESOURCES = {"cpu": "time", "wall": "time", "file": "disk"}
_SIGNALS = {
    "SIGSEGV": "It crashed with a segmentation fault: it used memory that is not its own. Look "
    "for an index outside an array, a bad pointer, or a recursion that never ends.",
    "SIGBUS": "It crashed by using memory that is not its own. Look for an index outside an array.",
    "SIGFPE": "It crashed on arithmetic. Look for a division or a remainder by zero.",
    "SIGILL": "It crashed on an illegal instruction. Look for a function that ends without "
    "returning its value.",
    "SIGTRAP": "It crashed at a trap. Look for a function that ends without returning its value.",
    "SIGABRT": "It aborted: a check inside the program or its library failed.",
}
_STAGES = {
    "loading": "Your file could not be loaded to call {function}.",
    "defining": "Loading your file went wrong, and left {function} undefined.",
    "needing": "A line failed as your file was loaded, and {function} needs what it would define.",
    "calling": "{function} did not return.",
    "collecting": "The tests could not load your program.",
}
# These say how a run ended, and so follow the sentence on how far it had come.
_ENDINGS = (
    Reason.LIMIT,
    Reason.RAN_AWAY_AGAIN,
    Reason.ENDLESS_LOOP,
    Reason.EXCEPTION,
    Reason.OWN_ASSERT,
    Reason.SIGNAL,
    Reason.UNDEFINED_BEHAVIOUR,
    Reason.ENDED_PROGRAM,
)
_CHANGED = {"python": "the lists that", "json": "what"}
_CHANNELS = {
    "stderr": "the error output",
    "turn": "this turn's output",
    "status": "the exit status",
}


def _text(facts: Facts) -> str:
    return str(facts.get("file") or _CHANNELS.get(facts.get("channel", ""), "the output"))


def _capital(text: str, facts: Facts) -> str:
    return text if "file" in facts else text[:1].upper() + text[1:]


def _missing_file(facts: Facts) -> str:
    links = ["Links are not followed: upload the file itself."] if facts["links"] else []
    return " ".join(
        [f"We could not find {facts['file']} in your upload.", *facts["faults"], *links]
    )


def _no_function(facts: Facts) -> str:
    name, similar = facts["function"], facts["similar"]
    guess = f" You have one named {similar}: did you mean {name}? The name must match exactly."
    return f"There is no function named {name}.{guess if similar else ''}"


def _crash(facts: Facts) -> str:
    return f"It crashed with {facts['kind']}. {facts.get('meaning', '')}"


def _endless(facts: Facts) -> str:
    names = facts["unchanged"]
    why = f" In it, {listed(names)} never change{'' if names[1:] else 's'}." if names else ""
    if away := facts.get("away"):
        moves = "move away from the values" if away[1:] else "moves away from the value"
        return f"This loop never ends: {listed(away)} {moves} that would stop it.{why}"
    same = (
        "nothing changed that could stop it"
        if facts.get("is_counting")
        else "everything as it was before"
    )
    return f"This loop never ends: it came back to its start with {same}.{why}"


def _status(facts: Facts) -> str:
    wanted = facts["expected_status"]
    wanted = wanted if isinstance(wanted, int) else "one that is not 0"
    return f"It ended with exit status {facts['status']}, and should end with {wanted}."


def _wrong_line(facts: Facts) -> str:
    if facts["any_order"]:
        return f"In any order, {_text(facts)} does not have the lines that were expected."
    return f"Line {facts['line']} of {_text(facts)} is not what was expected."


def _no_output(facts: Facts) -> str:
    if "file" in facts:
        return f"{facts['file']} is empty."
    where = {"stderr": " on standard error", "turn": " in this turn"}.get(facts["channel"], "")
    return f"{facts.get('function', 'Your program')} printed nothing{where}."


def _ended(facts: Facts) -> str:
    subject = f"{facts['function']} returned" if "function" in facts else "Your program ended"
    return f"{subject} when it should have asked for input."


def _asked(facts: Facts) -> str:
    subject, verb = (
        (facts["function"], "returned") if "function" in facts else ("Your program", "ended")
    )
    return f"{subject} asked for more input when it should have {verb}."


def _few_functions(facts: Facts) -> str:
    besides = f" besides {' and '.join(facts['exempt'])}" if facts["exempt"] else ""
    has = f"{'uses' if facts['used'] else 'has'} {count(facts['count'], 'function')}{besides}"
    return f"Your program {has}, and needs at least {facts['least']}."


def _names(facts: Facts) -> str:
    return " or ".join(facts["names"][:6])


SENTENCES: dict[Reason, str | Callable[[Facts], str]] = {
    Reason.MISSING_FILE: _missing_file,
    Reason.AMBIGUOUS_UPLOAD: "More than one file could be your {file}, and we do not guess. "
    "Upload only one.",
    Reason.UNREADABLE_UPLOAD: "{why}",
    Reason.SYNTAX_ERROR: "{language} cannot read {file}, so none of it can run. The mistake is on "
    "the line below, or just before it.",
    Reason.TOO_NEW: "This assignment is graded with {version}, which cannot read the line below, "
    "so none of your program could run there. Write that line another way.",
    Reason.TOO_LARGE: "Your program is too large: {why}.",
    Reason.NO_COMPILE: lambda facts: (
        "Your program does not compile. "
        + (facts["meaning"] or "Fix the first error first: it may cause the rest.")
    ),
    Reason.NO_BUILD: "Your program does not build. Fix the first error first.",
    Reason.BUILD_STOPPED: lambda facts: (
        "Building your program went past the limit on "
        f"{_RESOURCES.get(facts['limit'], facts['limit'])}, and was stopped."
    ),
    Reason.LIMIT: lambda facts: _LIMITS[facts["limit"]],
    Reason.RAN_AWAY_AGAIN: f"It did not finish, and was stopped. {_LOOK_FOR_A_LOOP}",
    Reason.ENDLESS_LOOP: _endless,
    Reason.SLOW_REGEX: "Searching its output for this assignment's signals took too long, and was "
    "stopped. If your program prints no more than it should, tell the course staff: a regex of "
    "theirs is too slow.",
    Reason.DEADLINE: "The deadline for the whole grading run passed before this case was finished.",
    Reason.EXCEPTION: _crash,
    Reason.OWN_ASSERT: "An assert in your program was false, so the program stopped there.",
    Reason.SIGNAL: lambda facts: _SIGNALS.get(facts["kind"], f"It was ended by {facts['kind']}."),
    Reason.UNDEFINED_BEHAVIOUR: "{meaning} That can seem to work on one computer and fail on "
    "another.",
    Reason.LEAK: lambda facts: (
        f"It allocated {count(facts['bytes'], 'byte')} that it never freed. Look at what should "
        f"free them."
    ),
    Reason.WRONG_STATUS: _status,
    Reason.NO_FUNCTION: _no_function,
    Reason.WRONG_SIGNATURE: "{function} cannot be called as {function}({types}). Check the number "
    "and the types of its parameters, and its return type.",
    Reason.ENDED_PROGRAM: "It ended the whole program instead of returning.",
    Reason.GARBLED: "What it gave back was too large or too strange to read.",
    Reason.WRONG_VALUE: "{function} returned the wrong value.",
    Reason.WRONG_TYPE: lambda facts: (
        f"{facts['function']} returned the wrong type: "
        f"{values.kind(facts['value'])}, not {values.kind(facts['expected_value'])}."
    ),
    Reason.RETURNED_NOTHING: lambda facts: (
        f"{facts['function']} returned nothing"
        + (
            ", or null."
            if facts.get("notation") == "json"
            else ". Is a return missing, or does it print the value instead?"
        )
    ),
    Reason.RETURNED_SOMETHING: lambda facts: (
        f"{facts['function']} returned a value, and should "
        "return nothing."
        + (
            f" It must change {_CHANGED[facts['notation']]} it is given."
            if facts["in_place"]
            else ""
        )
    ),
    Reason.WRONG_ARGUMENT: lambda facts: (
        f"{facts['function']} left its argument "
        f"{facts['position']} ({facts['parameters'][facts['position'] - 1]}) wrong."
    ),
    Reason.STRAY_VALUE: "In {calls:,} calls, {function} returned something that it should never "
    "return.",
    Reason.NEVER_RETURNED: "In {calls:,} calls, {function} never returned some of the values that "
    "it should.",
    Reason.NO_EXCEPTION: "{function} should raise {expected_kind}, and raised nothing.",
    Reason.WRONG_EXCEPTION: "{function} should raise {expected_kind}, and raised {kind}.",
    Reason.WRONG_MESSAGE: "{function} raised {expected_kind}, but not with the expected message.",
    Reason.INCOMPARABLE: lambda facts: (
        f"{facts['function']} returns "
        f"{with_article(values.kind(facts['value']))}, which cannot be compared by value. "
        + (
            "Say with length how many items it points at."
            if values.kind(facts["value"]) == "pointer"
            else "Check what it does instead: with then, or in a suite."
        )
    ),
    Reason.WRONG_LINE: _wrong_line,
    Reason.TOO_MUCH_OUTPUT: lambda facts: _capital(
        f"{_text(facts)} goes on after the point where it should end.", facts
    ),
    Reason.TOO_LITTLE_OUTPUT: lambda facts: _capital(
        f"{_text(facts)} ends too soon, after {count(facts['line'] - 1, 'line')}.", facts
    ),
    Reason.NO_OUTPUT: _no_output,
    Reason.UNWANTED_OUTPUT: "The output takes no notice of this input.",
    Reason.MISSING_PHRASE: lambda facts: _capital(
        f'{_text(facts)} should have "{facts["phrase"]}" in it, and does not.', facts
    ),
    Reason.FILE_NOT_WRITTEN: "It should write the file {file}, and there is none of that name.",
    Reason.UNMET_DEMAND: lambda facts: _capital(f"{_text(facts)} is not as expected.", facts),
    Reason.WRONG_SIGNAL: "The {signal} is wrong.",
    Reason.OTHER_SIGNAL: lambda facts: (
        f"The {facts['signal']} should come next, but your program "
        f"printed {with_article(facts['other'])}."
    ),
    Reason.MISSING_SIGNAL: "The {signal} is missing.",
    Reason.MISSING_LINE: "A line is missing.",
    Reason.EXTRA_SIGNAL: lambda facts: (
        f"Your program printed {with_article(facts['signal'])} that does not belong here."
    ),
    Reason.SECOND_ANSWER: "Beside the right {signal}, your program printed a different one.",
    Reason.WORDING: "A message is not worded exactly as it should be.",
    Reason.FORBIDDEN_TEXT: 'Your program printed "{text}", which it must not show at this point.',
    Reason.ENDED_EARLY: _ended,
    Reason.ASKED_FOR_MORE: _asked,
    Reason.EXPECT_UNMET: lambda facts: (
        f"Your program {'ended' if facts['ended'] else 'asked for input'} "
        "before it did what was expected next."
    ),
    Reason.SCRIPT_FAILED: lambda facts: facts["said"] or "The dialogue did not go as it should.",
    Reason.ENDLESS_DIALOGUE: "The dialogue was still going on after {turns:,} turns.",
    Reason.CHECKER_FAILED: lambda facts: (
        facts["said"] or "The answer is not one of the right ones."
    ),
    Reason.TEST_FAILED: lambda facts: facts.get("said") or "A check in this test was false.",
    Reason.OWN_TEST_WRONG: "{file} fails on a correct program. Look for a test that expects "
    "something which the handout does not ask for.",
    Reason.NO_OWN_TESTS: "{file} has no test that pytest runs. Start each test's name with test.",
    Reason.FAULTS_MISSED: lambda facts: (
        f"Your tests catch {facts['caught']} of "
        f"{count(facts['count'], 'faulty program')}. Add a test that would fail for each of these."
    ),
    Reason.TOO_COMPLEX: "{why}",
    Reason.NOT_WRITTEN: "This passes, and earns {written}/{count} of its points: that is the share "
    "of the functions that are written so far.",
    Reason.TOOL_FOUND_ERRORS: lambda facts: (
        f"{facts['tool']} found {count(facts['count'], 'error')}. "
        f"To see {'it' if facts['count'] == 1 else 'them'}, run: {facts['command']}"
    ),
    Reason.TOOL_STOPPED: "{tool} could not finish checking {file}.",
    Reason.TOOL_MISSING: "{why}",
    Reason.NO_TYPE_HINT: "Each parameter and each return value needs a type hint.",
    Reason.NO_COMMENT: "Each function needs a docstring, or a comment inside it or just above it.",
    Reason.CALL_NOT_MADE: "A function does not call one that it is meant to use.",
    Reason.NO_TEST: "There is no test function of your own. Leave in at least one function that "
    "calls another with example values, and checks or prints the result.",
    Reason.TOO_FEW_FUNCTIONS: _few_functions,
    Reason.LONG_FUNCTION: lambda facts: (
        f"A function's body may have at most {count(facts['most'], 'line')}, blank ones included."
    ),
    Reason.NOT_FIRST: "{function} must be the first function that is defined.",
    Reason.WRONG_STATEMENT: "Statement {number} of {function} is not the one that is required.",
    Reason.ASSERTS_OFF: "The asserts in {function} check nothing: your program switches them off, "
    "by defining NDEBUG or an assert of its own.",
    Reason.DECLARED_DIFFERENTLY: "{function} must be declared as {signature}.",
    Reason.RESULT_UNUSED: "Your program must do its work through {function}, but never uses its "
    "result.",
    Reason.FORBIDDEN_NAME: lambda facts: f"This assignment does not allow {_names(facts)}.",
    Reason.CONTAINER: lambda facts: f"Library containers such as {_names(facts)} are not allowed.",
    Reason.LIBRARY_CLASS: lambda facts: (
        f"This assignment does not allow the library's {_names(facts)}."
    ),
}


def sentence(finding: Finding) -> str:
    words, facts = SENTENCES[finding.reason], finding.facts
    said = words.format_map(facts) if isinstance(words, str) else words(facts)
    if finding.reason in _ENDINGS and "stage" in facts:
        said = f"{_STAGES[facts['stage']].format_map(facts)} {said}"
    return said.strip()
