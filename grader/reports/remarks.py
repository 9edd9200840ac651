"""What stands after a place that breaks a rule."""

from collections.abc import Callable

from grader.model.finding import Place, Reason

# Each is given the words of the place's `detail`.
_REMARKS: dict[Reason, Callable[[list[str]], str]] = {
    Reason.NO_TYPE_HINT: lambda names: (
        "no hint for "
        + " or ".join("what it returns" if n == "return" else f"parameter {n}" for n in names)
    ),
    Reason.NO_COMMENT: lambda _: "no comment",
    Reason.CALL_NOT_MADE: lambda names: f"{names[0]} never calls {' or '.join(names[1:])}",
    Reason.TOO_FEW_FUNCTIONS: lambda name: f"{' '.join(name)} counts",
    Reason.LONG_FUNCTION: lambda words: f"{' '.join(words[:-1])} has {words[-1]} lines",
    Reason.NOT_FIRST: lambda name: f"{' '.join(name)} is defined before it",
    Reason.DECLARED_DIFFERENTLY: lambda _: "declared differently",
    Reason.RESULT_UNUSED: lambda _: "nothing depends on it",
    **dict.fromkeys(
        (Reason.FORBIDDEN_NAME, Reason.CONTAINER, Reason.LIBRARY_CLASS),
        lambda name: f"uses {name[0]}",
    ),
}


def remark(reason: Reason, place: Place) -> str:
    """Empty where the place's detail is a tool's own message."""
    return _REMARKS[reason](place.detail.split()) if reason in _REMARKS and place.detail else ""
