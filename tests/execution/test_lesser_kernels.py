"""A kernel that lacks a feature costs one guarantee, which `doctor` names, and never the run."""

import pytest
from helpers import REFERENCES, ROOT, run_grader, write

REFUSING = f"""
import errno, os, sys
sys.path.insert(0, {str(ROOT)!r})
from grader.execution.inside import kernel, seccomp
kernel.prctl(kernel.PR_SET_NO_NEW_PRIVS, 1)
seccomp.load(seccomp._compile(RULES))
os.execv(sys.executable, [sys.executable, {str(ROOT / "run_grader.py")!r}, *sys.argv[1:]])
"""
NO_NAMESPACES = ("unshare", 1, None)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("rules", "gap"),
    [
        ([("personality", 1, None)], "NO finds its memory at the same addresses"),
        ([NO_NAMESPACES, ("prctl", 22, (0, 4, 36, 0))], "NO leaves no process behind"),
        ([NO_NAMESPACES, (445, 22, None)], "NO landlock"),
        ([("memfd_create", 38, None), ("prctl", 22, (0, 4, 1, 0))], "yes leaves no process"),
        ([("mount", 1, None)], "NO namespaces"),
    ],
)
def test_a_missing_feature(tmp_path, rules, gap):
    script = write(tmp_path, {"start.py": REFUSING.replace("RULES", repr(rules))}) / "start.py"
    assert gap in run_grader("doctor", cwd=tmp_path, script=script).said
    assert run_grader(REFERENCES["filter"], cwd=tmp_path, script=script).score == 100
