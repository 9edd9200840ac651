"""C."""

from grader.languages import arguments, braces, endings
from grader.languages.c import DIALECT, harness
from grader.languages.c.declarations import Declarations
from grader.languages.native import sources
from grader.languages.native.harness import Stub
from grader.languages.native.program import NativeProgram
from grader.model.checks import Call
from grader.model.finding import Finding, Reason
from grader.model.outline import TooComplexError


class CProgram(NativeProgram):
    dialect = DIALECT
    write_harness = staticmethod(harness.additions)

    def stub(self, call: Call) -> Stub | Finding:
        files, units = self.builder().source.files, self.builder().unit_choices()[0]
        defined: list[str] = []
        for unit in sorted(units, key=lambda u: not sources.defines(files[u], call.function)):
            try:
                expanded = self.expanded(unit)
            except TooComplexError as error:
                return Finding(Reason.TOO_COMPLEX, {"why": str(error)})
            declared = Declarations(expanded.text)
            if function := declared.function(call.function):
                where = expanded.positions[braces.line_at(expanded.text, function.start) - 1]
                return harness.stub(call, function, declared, unit) or arguments.wrong_signature(
                    call, [self.source.place(*where)]
                )
            defined += declared.names
        return endings.missing_function(call.function, defined)
