"""Grade a submission: python run_grader.py SUBMISSION. Add --help for more."""

import gc
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.stderr.write(
            "The grader needs Python 3.10 or later, and this is " + sys.version.split()[0] + ".\n"
            "Get a newer one from https://www.python.org/downloads/ and run this again with it.\n"
        )
        sys.exit(2)

    # Many images switch this off, and compiling the grader anew would double a short run.
    sys.dont_write_bytecode = False

    # Loading makes many objects and no garbage.
    gc.set_threshold(50000)

    from grader.bootstrap import ensure_packages

    ensure_packages()

    from grader.commands.dispatch import leave, main

    leave(main())
