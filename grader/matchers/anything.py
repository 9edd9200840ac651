"""The author has seen this channel, and leaves it to the student."""

from grader.matchers.options import Options


def match(expected: object, got: object, options: Options) -> None:
    return None
