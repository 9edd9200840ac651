"""An autograder driven by YAML cases and a reference solution.

The public Python surface is `grader.commands.main`. Everything else may change.
"""

__version__ = "1.0.0"
