"""C++."""

from collections.abc import Mapping, Sequence

from grader.languages.cpp import DIALECT, harness
from grader.languages.native.harness import Stub
from grader.languages.native.program import NativeProgram
from grader.model.checks import Call
from grader.model.source import Source


class CppProgram(NativeProgram):
    dialect = DIALECT

    def stub(self, call: Call) -> Stub:
        return harness.stub(call)

    def harness(
        self, stubs: Sequence[Stub], source: Source, units: Sequence[str]
    ) -> Mapping[str, str]:
        return harness.additions(stubs, source, units)
