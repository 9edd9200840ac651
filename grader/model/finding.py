"""What went wrong, as data. Only `reports` puts it into words."""

import enum
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple


@enum.unique
class Reason(enum.Enum):
    # The upload.
    MISSING_FILE = enum.auto()
    AMBIGUOUS_UPLOAD = enum.auto()
    UNREADABLE_UPLOAD = enum.auto()
    # The build.
    SYNTAX_ERROR = enum.auto()
    TOO_NEW = enum.auto()
    TOO_LARGE = enum.auto()
    NO_COMPILE = enum.auto()
    NO_BUILD = enum.auto()
    BUILD_STOPPED = enum.auto()
    # How a run ended.
    LIMIT = enum.auto()
    RAN_AWAY_AGAIN = enum.auto()
    ENDLESS_LOOP = enum.auto()
    SLOW_REGEX = enum.auto()
    DEADLINE = enum.auto()
    EXCEPTION = enum.auto()
    OWN_ASSERT = enum.auto()
    SIGNAL = enum.auto()
    UNDEFINED_BEHAVIOUR = enum.auto()
    LEAK = enum.auto()
    WRONG_STATUS = enum.auto()
    # A call.
    NO_FUNCTION = enum.auto()
    WRONG_SIGNATURE = enum.auto()
    ENDED_PROGRAM = enum.auto()
    GARBLED = enum.auto()
    WRONG_VALUE = enum.auto()
    WRONG_TYPE = enum.auto()
    RETURNED_NOTHING = enum.auto()
    RETURNED_SOMETHING = enum.auto()
    WRONG_ARGUMENT = enum.auto()
    STRAY_VALUE = enum.auto()
    NEVER_RETURNED = enum.auto()
    NO_EXCEPTION = enum.auto()
    WRONG_EXCEPTION = enum.auto()
    WRONG_MESSAGE = enum.auto()
    INCOMPARABLE = enum.auto()
    # Text.
    WRONG_LINE = enum.auto()
    TOO_MUCH_OUTPUT = enum.auto()
    TOO_LITTLE_OUTPUT = enum.auto()
    NO_OUTPUT = enum.auto()
    UNWANTED_OUTPUT = enum.auto()
    MISSING_PHRASE = enum.auto()
    FILE_NOT_WRITTEN = enum.auto()
    # For a matcher that needs no words of its own.
    UNMET_DEMAND = enum.auto()
    # A dialogue.
    WRONG_SIGNAL = enum.auto()
    OTHER_SIGNAL = enum.auto()
    MISSING_SIGNAL = enum.auto()
    MISSING_LINE = enum.auto()
    EXTRA_SIGNAL = enum.auto()
    SECOND_ANSWER = enum.auto()
    WORDING = enum.auto()
    FORBIDDEN_TEXT = enum.auto()
    ENDED_EARLY = enum.auto()
    ASKED_FOR_MORE = enum.auto()
    # An author's Python, and test files.
    EXPECT_UNMET = enum.auto()
    SCRIPT_FAILED = enum.auto()
    ENDLESS_DIALOGUE = enum.auto()
    CHECKER_FAILED = enum.auto()
    TEST_FAILED = enum.auto()
    OWN_TEST_WRONG = enum.auto()
    NO_OWN_TESTS = enum.auto()
    FAULTS_MISSED = enum.auto()
    # The source.
    TOO_COMPLEX = enum.auto()
    NOT_WRITTEN = enum.auto()
    TOOL_FOUND_ERRORS = enum.auto()
    TOOL_STOPPED = enum.auto()
    TOOL_MISSING = enum.auto()
    NO_TYPE_HINT = enum.auto()
    NO_COMMENT = enum.auto()
    CALL_NOT_MADE = enum.auto()
    NO_TEST = enum.auto()
    TOO_FEW_FUNCTIONS = enum.auto()
    LONG_FUNCTION = enum.auto()
    NOT_FIRST = enum.auto()
    WRONG_STATEMENT = enum.auto()
    ASSERTS_OFF = enum.auto()
    DECLARED_DIFFERENTLY = enum.auto()
    RESULT_UNUSED = enum.auto()
    FORBIDDEN_NAME = enum.auto()
    CONTAINER = enum.auto()
    LIBRARY_CLASS = enum.auto()


_RUNAWAYS = (Reason.LIMIT, Reason.RAN_AWAY_AGAIN, Reason.ENDLESS_LOOP, Reason.SLOW_REGEX)
# The facts that tell one kind of failure from another, as against one instance of it.
_TELLING = "stage function channel signal other line kind limit position said test_line".split()


class Place(NamedTuple):
    file: str
    line: int
    function: str = ""
    # The line itself, since a report has no source to look it up in.
    code: str = ""
    # What is at fault here, such as a name, or what a tool said of this line.
    detail: str = ""


class Finding(NamedTuple):
    reason: Reason
    # `reports.evidence` lists those that it shows. The rest fill in the reason's sentence.
    facts: Mapping[str, Any] = {}
    places: Sequence[Place] = ()
    # With the reason, equal for two programs that went wrong in just the same way.
    behaviour: str = ""

    @property
    def is_runaway(self) -> bool:
        """Whether a limit stopped something that might have gone on for ever."""
        return self.reason in _RUNAWAYS

    @property
    def kind(self) -> tuple[object, ...]:
        return self.reason, *map(self.facts.get, _TELLING)

    @property
    def signature(self) -> str:
        # Runaways get less time as they go, so which limit one meets is chance.
        return f"{'RUNAWAY' if self.is_runaway else self.reason.name} {self.behaviour}"

    def having(self, **facts: object) -> "Finding":
        return self._replace(facts={**self.facts, **facts})


class Outcome(NamedTuple):
    """What came of a case. Without a finding it has passed."""

    finding: Finding | None = None
    # The share of the points that is earned in spite of the finding.
    fraction: float = 0
    # The largest share of a time limit that one of its runs used.
    time_used: float = 0
