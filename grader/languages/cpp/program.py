"""C++."""

from grader.languages.cpp import DIALECT, harness
from grader.languages.native.harness import Stub
from grader.languages.native.program import NativeProgram
from grader.model.checks import Call


class CppProgram(NativeProgram):
    dialect = DIALECT
    write_harness = staticmethod(harness.additions)

    def stub(self, call: Call) -> Stub:
        return harness.stub(call)
