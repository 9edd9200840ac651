"""The words for a fault. A student gets the place and the idea, and never the edit."""

from collections.abc import Iterator, Sequence

from grader.model.diagnosis import Fault, Pointer
from grader.model.text import listed, printable, shorten
from grader.reports.layout import Line

_MOST_LINE = 200
# {name} is the first of a pointer's names.
_IDEAS = {
    # What a trace saw.
    "not started": "{name} is not started: it works nothing out.",
    "to do": "{name} is marked as not finished.",
    "ran off": "{name} ran off its end after this line, and so returned nothing.",
    "printed": "The value is printed here, and not returned.",
    "first pass": "This returns in the first pass of the loop, so the other items are never "
    "looked at.",
    "rebinds": "Giving {name} a new value does not change the list that the caller holds.",
    "stuck": "This loop was still going round when it was stopped.",
    "undefined": "The sanitizers saw a memory error or undefined behaviour here.",
    "emoji style": "The {name} here has an invisible character (U+FE0F) after it, as an emoji "
    "does.",
    "encoding": "This was a {name} once, and was saved in the wrong encoding. Type it again, and "
    "save as UTF-8.",
    "lost": "Your file has no {name} at all. An editor writes ? in its place, unless it saves as "
    "UTF-8.",
    # What kind of change made the cases pass.
    "arguments": "This call is not given the right arguments.",
    "branch": "Look at when this runs: once, again and again, or only if what is above it does "
    "not.",
    "brackets": "Round brackets call a function, and square ones pick an item.",
    "call": "This calls the wrong function.",
    "comparison": "This comparison does not test what it should.",
    "condition": "This condition does not test what it should.",
    "copy": "This loop goes over something that changes as it goes.",
    "early": "This leaves too soon.",
    "empty": "What happens here if {name} is empty?",
    "empty test": "This test for an empty {name} misses one that is empty, but of another type.",
    "equal": "This comparison is wrong when the two are equal.",
    "extra": "Something here does harm, or is not wanted.",
    "goes on": "It carries on after this line, when it should stop.",
    "in branch": "This runs only in one branch, because of its indent.",
    "in loop": "This runs in every pass of the loop, because of its indent.",
    "jump": "This jumps to the wrong place.",
    "late": "This comes too late: look at the order of this step and the one before it.",
    "loop": "Look at what this loop goes over: a change to that helped.",
    "missing step": "A step is missing after this line.",
    "name": "Is {name} the variable that you need here?",
    "unknown name": "There is no variable named {name} here.",
    "no reset": "This is set once, and is needed anew in each pass of the loop below.",
    "no return": "It can run off its end after this line, and then returns nothing.",
    "no value": "This call does its work in place, and gives back nothing to use.",
    "one off": "A number here is off by one.",
    "operator": "Look at the operators here: a change to one helped.",
    "order": "Something here is the wrong way round.",
    "outside": "This runs whatever the lines above it did, because of its indent.",
    "overwrites": "This throws away what the variable held before.",
    "reset": "This starts again in every pass of the loop.",
    "result": "This returns the wrong thing.",
    "return in loop": "Look at where this return stands: it is inside the loop.",
    "target": "This gives its value to the wrong variable.",
    "text": "The text here is not what is expected.",
    "type": "A value here has the wrong type.",
    "uncalled": "A method is named here, and never called.",
    "unchecked read": "When this read finds no more input, the loop goes on as if it had.",
    "unset": "{name} can be used before it is given a value.",
    "unused": "The result of this line is not kept.",
    "value": "Look at the values here: a change to one helped.",
    "whole division": "Dividing two whole numbers drops what comes after the point.",
}
# For many students at once, whose names for things differ.
_TITLES = {
    "not started": "not started",
    "to do": "marked as not finished",
    "ran off": "runs off its end, and so returns nothing",
    "rebinds": "gives a parameter a new value, which does not change the caller's list",
    "emoji style": "a character has U+FE0F after it, as an emoji does",
    "encoding": "a character was saved in the wrong encoding",
    "lost": "a character was lost when the file was saved",
    "empty": "does not cope with something that is empty",
    "empty test": "a test for an empty value misses one of another type",
    "loop": "a change to what a loop goes over helps",
    "operator": "a change to an operator helps",
    "value": "a change to a value helps",
    "name": "uses the wrong variable",
    "unknown name": "uses a name that has no value",
    "unset": "uses a variable before it has a value",
}


def idea(pointer: Pointer) -> str:
    """Empty where the failure's own evidence says it all."""
    words = _IDEAS.get(pointer.idea, "").format(name="".join(pointer.names[:1]) or "it")
    if pointer.idea == "stuck" and pointer.names:
        words += f" In the passes that we compared, {listed(pointer.names)} never changed."
    return shorten(printable(words), _MOST_LINE)


def title(pointer: Pointer) -> str:
    """Its idea in a few words, to stand after the name of a function."""
    words = _TITLES.get(pointer.idea) or idea(pointer).partition(". ")[0].rstrip(".")
    return words[:1].lower() + words[1:]


def lines(faults: Sequence[Fault], called: str) -> Iterator[Line]:
    """`called` is the function that the case calls, if any, so that it need not be named."""
    for fault in faults:
        told = [each for each in fault.pointers if idea(each)]
        if fault.function and not fault.pointers and fault.function != called:
            how = "with a right one in its place, this fault is gone" if fault.is_swapped else ""
            yield Line("look in", printable(": ".join(filter(None, [fault.function, how]))))
        for position, pointer in enumerate(told):
            file, line, function, code, _ = pointer.place
            if not position or told[position - 1].place[:2] != (file, line):
                inside = f", in {function}" if function else ""
                yield Line("look at", printable(f"{file}, line {line}{inside}"))
                yield Line("", shorten(printable(f"    {code[:_MOST_LINE]}"), _MOST_LINE))
            yield Line("", idea(pointer))
