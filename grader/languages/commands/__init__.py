"""Any language, given as a command that builds and a command that runs."""

import re

from grader.languages.descriptor import Descriptor

DESCRIPTOR = Descriptor(
    "a language that is given as commands",
    "grader.languages.commands.program:CommandsProgram",
    can_start=lambda text: bool(re.search(r"\b[Mm]ain\s*\(", text)),
    keys=("build",),
    needs="the tools that your program needs",
)
