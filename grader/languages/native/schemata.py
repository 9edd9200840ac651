"""Build many edits into one program, and switch them on by a variable of its environment."""

import copy
import re
from collections.abc import Sequence

from grader.execution.records import Job
from grader.languages.experiments import Candidate, Coverage, Edit, Editor, Probe, edited
from grader.languages.native.edits import Site
from grader.languages.native.program import NativeProgram

_MOST_EDITS = 320
_MOST_BUILDS = 3
_RUN_COST = 4000
_VARIABLE = "GRADER_EDITS"
# Every loop asks this at each pass, so it also stops an endless one without a look at the clock.
_SWITCH = f"""
#include <stdio.h>
#include <stdlib.h>
int _grader_on(int edit) {{
    static int on[3] = {{-1, -1, -1}}, covers;
    static long asked;
    static char seen[{_MOST_EDITS}];
    if (!asked++) covers = sscanf(getenv("{_VARIABLE}"), "%d %d %d", on, on + 1, on + 2) < 1;
    if (asked > 3000000) abort();
    if (covers && !seen[edit]) seen[edit] = 1, fprintf(stderr, "\\ncovered %d\\n", edit);
    return edit == on[0] || edit == on[1] || edit == on[2];
}}
"""
# A variable without a value is given a wild one, so that no edit seems to mend it by luck.
_WILD = 77777777


class Schemata(Editor):
    budget = 900_000

    def __init__(self, program: NativeProgram, file: str, sites: Sequence[Site]) -> None:
        self._original, self._file = program, file
        every = sorted((edit for site in sites for edit in site.edits), key=lambda edit: edit.cost)
        self._numbers = {edit[:3]: n for n, edit in enumerate(every[:_MOST_EDITS])}
        self._sites = sites
        self._site_of = {edit[:3]: site for site in sites for edit in site.edits}
        for _ in range(_MOST_BUILDS):
            self._program = self._built_in()
            messages = self._program.compiler_messages()
            refused = {int(number) for number in re.findall(r"<edit (\d+)>", messages)}
            self._numbers = {key: n for key, n in self._numbers.items() if n not in refused}
            if not refused:
                break
        self.edits = [] if messages else [e for e in every if e[:3] in self._numbers]

    def fit(self, one: Edit, other: Edit) -> bool:
        return self._site_of[one[:3]] is not self._site_of[other[:3]]

    def cover(self, probes: Sequence[Probe]) -> list[Coverage]:
        lines = {self._numbers[edit[:3]]: edit.needs_line for edit in self.edits}
        found = []
        for probe in probes:
            job = probe.job(self._switched(()), probe.launch)
            said = self._program.sandbox.run(job).stderr if isinstance(job, Job) else ""
            hit = (int(number) for number in re.findall(r"^covered (\d{1,4})$", said, re.MULTILINE))
            cost = _RUN_COST + len(probe.stdin) // 4
            found.append(Coverage({lines.get(number, 0) for number in hit}, cost))
        return found

    def score(self, candidates: Sequence[Candidate], probes: Sequence[Probe]) -> list[list[float]]:
        return [
            [probe.try_on(each) for probe in probes] for each in map(self._switched, candidates)
        ]

    def _switched(self, candidate: Candidate) -> NativeProgram:
        program = copy.copy(self._program)
        program.environment = {_VARIABLE: " ".join(str(self._numbers[e[:3]]) for e in candidate)}
        return program

    def _built_in(self) -> NativeProgram:
        old, dialect = self._original, self._original.dialect
        text = old.source.files[self._file]
        whole = [
            Edit(site.start, site.end, self._choice(site, text), 0, "", 0) for site in self._sites
        ]
        first = f"#include <{dialect.precompiled}>\n" if dialect.precompiled else ""
        files = {
            **old.source.files,
            self._file: edited(text, tuple(whole)),
            f"_grader_on{dialect.units[0]}": first + _SWITCH,
        }
        # After the includes, or a precompiled header could not go first.
        start = re.match(r"(?:\s|//.*|/\*[\s\S]*?\*/|#\s*include\s*<.*)*", files[self._file])
        at = start.end() if start else 0
        files[self._file] = (
            f"{files[self._file][:at]}\nint _grader_on(int);\n{files[self._file][at:]}"
        )
        program = old.with_source(old.source._replace(files=files), is_lenient=True)
        program.wants_every_error = True
        return program

    def _choice(self, site: Site, text: str) -> str:
        """Each edit stands under a name of its own, so that the compiler says which it refuses."""
        own = text[site.start : site.end]
        options = [
            (
                f"_grader_on({n})",
                f'\n#line 1 "<edit {n}>"\n',
                edited(own, (edit,), site.start),
                edit,
            )
            for edit in site.edits
            if (n := self._numbers.get(edit[:3])) is not None
        ]
        back = '\n#line 1 "<original>"\n'
        if site.kind == "unset":
            values = "".join(f"{on} ? {edit.new[3:]} : " for on, _, _, edit in options)
            return f" {site.name} = {values}{_WILD};"
        if site.kind == "statement":
            branches = "".join(f"{mark}if ({on}) {{ {new} }} else " for on, mark, new, _ in options)
            return f"{{ {branches}{back}{own} }}"
        form = "!!({})" if site.kind == "test" else "({})"
        choices = "".join(f"{mark}{on} ? {form.format(new)} : " for on, mark, new, _ in options)
        return f"({choices}{back}{form.format(own)})"
