"""Any language, given as a command that builds and a command that runs."""

from grader.languages.descriptor import Descriptor

DESCRIPTOR = Descriptor(
    "a language that is given as commands",
    "grader.languages.commands.program:CommandsProgram",
    needs="the tools that your program needs",
)
