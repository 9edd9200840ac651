"""A `tests` mapping: the student's own tests, and the faulty programs that they must catch."""

from grader.assignment.document import YamlNode
from grader.assignment.edits import apply_edits
from grader.assignment.setting import Setting
from grader.languages.mutants import mutants_of
from grader.model.checks import Faulty, StudentTests
from grader.model.source import Source


def read_tests(node: YamlNode, setting: Setting) -> StudentTests:
    setting.need_key(node, "tests")
    file, program = node.value["file"], setting.reference
    if node.has("program"):
        name = node.at("program").path.name
        program = Source(name, {name: node.at("program").read_text()})
    if program is None or program.main == file:
        node.complain("Give program: the solution that the student's tests are run on.")
        return StudentTests(file, None, ())
    faults = [
        Faulty(each.value["name"], apply_edits(program, each.at("edits")))
        for each in node.at("faults").items()
    ]
    if node.get("mistakes", False):
        if node.has("program") or not setting.mistakes:
            node.at("mistakes").complain(
                "This takes the known mistakes, which are of the reference."
            )
        faults += setting.mistakes
    if node.get("mutants", False) and node.sound:
        setting.need_reference(node.at("mutants"), "faults")
        faults += [
            Faulty(
                f"a small fault in {each.function or 'the top level'}", each.source, is_mutant=True
            )
            for each in mutants_of(program, setting.language)
        ]
    if node.get("mutants", False) and node.sound and not faults:
        node.at("mutants").complain("The program has no line that a mutant could change.")
    return StudentTests(file, program, faults)
