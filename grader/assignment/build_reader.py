"""The `build` mapping: the course's own files, flags and standard."""

import fnmatch
import re

from grader.assignment.document import YamlNode
from grader.assignment.setting import Setting
from grader.model.assignment import Language, Wanted

# With these the compiler would make no program, or put it elsewhere.
_REFUSED_FLAGS = ("-o", "-c", "-d", "-E", "-S", "-cp", "-classpath")


def read_build(root: YamlNode, language: Language, wanted: Wanted) -> Language:
    node, setting = root.at("build"), Setting(language, wanted, None)
    descriptor = setting.descriptor
    if node.sound:
        setting.need_key(node, "build")
    for key in ("flags", "standard"):
        if language.run and node.has(key):
            node.at(key).complain(f"Write the {key} in the language's own build command.")
    standard = str(node.get("standard", ""))
    if standard and not re.fullmatch(descriptor.standards, standard):
        node.at("standard").complain(
            f"{standard} is no standard of {descriptor.title}. Write one as c99, c++20 or 11."
        )
    for flag in node.at("flags").items():
        if flag.value in _REFUSED_FLAGS or re.match(r"-\S+ -", flag.value):
            flag.complain(
                f"{flag.value} cannot be a flag. Give one to an item, and none for output."
            )
    files = {}
    for each in node.at("files").items():
        if each.path.name == wanted.file or each.path.name in files:
            each.complain(f"The build would have two files named {each.path.name}.")
        files[each.path.name] = each.read_text()
    patterns = ["Makefile", *(f"*{suffix}" for suffix in descriptor.suffixes)]
    for name in root.get("files", ()) if "build" in descriptor.keys else ():
        if name not in files and any(fnmatch.fnmatch(name, each) for each in patterns):
            root.at("files").at(name).warn(
                f"{name} is there only as the program runs. To build with it, list it in the "
                "files of build."
            )
    return language._replace(standard=standard, flags=node.get("flags", ()), files=files)
