"""Arguments in, exit status out."""

from grader.commands.dispatch import main

__all__ = ["main"]
