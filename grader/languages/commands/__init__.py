"""Any language, given as a command that builds and a command that runs."""

from grader.languages.descriptor import Descriptor

DESCRIPTOR = Descriptor(
    "grader.languages.commands.program:CommandsProgram",
    suffixes=(),
    parts=lambda main, paths, read: [main, *sorted(set(paths) - {main})],
)
