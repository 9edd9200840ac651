"""Java."""

from collections.abc import Collection
from typing import Any

from grader.languages.descriptor import OUTLINE_RULES, Descriptor
from grader.languages.java import sources
from grader.model import values
from grader.model.assignment import Language

GRAMMAR = "tree_sitter_java"
# What Gradescope gets, unless the assignment names a later standard.
USUAL_RELEASE = 17
_PACKAGED_RELEASES = (USUAL_RELEASE, 21, 25)
_TAGS = ("", "$set", "$dict")


def _refusal(value: Any) -> str:
    fits = all(values.tag_of(part) in _TAGS for part in values.parts(value))
    return (
        "" if fits else "Java arguments can be text, numbers, truths, null, lists, sets and maps."
    )


def _ubuntu_packages(language: Language, uses: Collection[str]) -> list[str]:
    least = int(language.standard or 0)
    release = next((each for each in _PACKAGED_RELEASES if each >= least), least)
    return [f"openjdk-{release}-jdk-headless", *(["junit5"] if "suite" in uses else [])]


DESCRIPTOR = Descriptor(
    "Java",
    "grader.languages.java.program:JavaProgram",
    suffixes=(".java",),
    idle_program="class Idle {{ public static void main(String[] arguments) {{}} }}\n",
    parts=sources.parts,
    can_start=sources.has_main,
    spans_folders=True,
    top_folder=sources.top_folder,
    names_its_parts=False,
    compiled_suffixes=(".class", ".jar", ".iml"),
    rules=(*OUTLINE_RULES, "goes_through", "no_containers", "only_classes"),
    # Java checks every index itself, so every run of it is as good as sanitized.
    keys="build call Class.method raises sanitize scaled_by suite then".split(),
    standards=r"[89]|[1-9]\d",
    suites="grader.languages.java.suites",
    refuses_argument=_refusal,
    grammar=GRAMMAR,
    experiments="grader.languages.java.experiments:JavaExperiments",
    changes="grader.languages.tree_changes:find",
    changes_suffixes=(".java",),
    needs="a JDK (Java 11 or later)",
    ubuntu_packages=_ubuntu_packages,
    pins={"": ("tree-sitter==0.26.1", "tree-sitter-java==0.23.5")},
)
