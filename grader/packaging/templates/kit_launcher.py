"""Check your work: python run_grader.py my_folder. Add --help for more."""

import os
import sys

if __name__ == "__main__":
    if sys.version_info < (3, 10):  # noqa: UP036
        sys.stderr.write(
            "The grader needs Python 3.10 or later, and this is " + sys.version.split()[0] + ".\n"
            "Get a newer one from https://www.python.org/downloads/ and run this again with it.\n"
        )
        sys.exit(2)

    here = os.path.dirname(os.path.realpath(__file__))
    if not os.path.isdir(os.path.join(here, "grader")):
        sys.stderr.write("Unzip the whole kit, and keep run_grader.py in its folder.\n")
        sys.exit(2)

    # The kit's folder is on the path only for this import, so that a random.py that someone
    # saves there cannot stand in for the standard one.
    others = [folder for folder in sys.path if os.path.realpath(folder) != here]
    sys.path[:] = [here]
    import grader  # noqa: F401

    sys.path[:] = [os.path.join(here, "packages"), *others]
    from grader.commands import main

    sys.exit(main())
