"""Which files make one Java program, and where it starts, judged from their text."""

import posixpath
import re
from collections.abc import Collection, Iterable, Mapping

from grader.languages import braces
from grader.languages.descriptor import Read
from grader.model.source import Source

_PACKAGE = re.compile(r"^\s*(package)\s+([\w.]+)\s*;")
_TYPE = re.compile(r"\b(?:class|interface|enum|record)\s+([\w$]+)")
_PUBLIC_TYPE = re.compile(rf"\bpublic\s+(?:[\w-]+\s+){{0,3}}?{_TYPE.pattern}")
_MAIN = re.compile(r"\bvoid\s+main\s*\(")
_JUNIT = re.compile(r"\bimport\s+(static\s+)?(org\.)?junit\b")
_NO_CLASSES = ("module-info.java", "package-info.java")


def parts(main: str, paths: Collection[str], read: Read) -> list[str]:
    """What it names, and then any class that a case or a driver may. Not tests, nor copies."""
    texts = {
        path: read(path)
        for path in sorted({main, *paths}, key=lambda each: (each.count("/"), len(each), each))
        if path == main or not (path.endswith(_NO_CLASSES) or _JUNIT.search(read(path)))
    }
    used = named_from([main], texts)
    taken = {name for path in used for name in full_names(texts[path])}
    for path, text in texts.items():
        names = full_names(text)
        # A second program is left out, but a class may keep a main to try itself with.
        is_class = not has_main(text) or len(re.findall(r"\)[\w\s,.]*\{", _members(text))) > 1
        if names and is_class and taken.isdisjoint(names) and path not in used:
            used.append(path)
            taken.update(names)
    return used


def named_from(starts: Iterable[str], texts: Mapping[str, str]) -> list[str]:
    """Of two files with one class, the one that is named after it counts."""
    found = list(starts)
    homes: dict[str, dict[str, str]] = {}
    for path in [*found, *sorted(texts, key=lambda each: stem(each) not in types(texts[each]))]:
        for name in full_names(texts[path]):
            homes.setdefault(name.rpartition(".")[2], {}).setdefault(name, path)
    for path in found:
        for word in dict.fromkeys(re.findall(r"[\w$]+", braces.code_of(texts[path]))):
            found += [each for each in homes.pop(word, {}).values() if each not in found]
    return found


def has_main(text: str) -> bool:
    return bool(_MAIN.search(braces.code_of(text)))


def types(text: str) -> list[str]:
    return _TYPE.findall(braces.outermost(braces.code_of(text)))


def full_names(text: str) -> list[str]:
    package = package_of(text)
    return [f"{package}.{name}".lstrip(".") for name in types(text)]


def package_of(text: str) -> str:
    found = _PACKAGE.match(braces.code_of(text))
    return found[2] if found else ""


def package_line(text: str) -> int:
    found = _PACKAGE.match(braces.code_of(text))
    return braces.line_at(text, found.start(1)) if found else 0


def in_package(text: str, package: str) -> str:
    """An author's file joins the student's package, unless it has one. Its lines stay."""
    return f"package {package}; {text}" if package and not package_of(text) else text


def start_class(path: str, text: str) -> str:
    """The one that holds `main`, or else the first."""
    code = braces.code_of(text)
    main, declared = _MAIN.search(code), list(_TYPE.finditer(braces.outermost(code)))
    before = [each[1] for each in declared if main and each.start() < main.start()]
    name = [*before[-1:], *(each[1] for each in declared), stem(path)][0]
    return f"{package_of(text)}.{name}".lstrip(".")


def top_folder(folder: str, text: str) -> str:
    return f"/{folder}".removesuffix(f"/{package_of(text).replace('.', '/')}")[1:]


def without_copy_number(source: Source) -> Source:
    """A browser's "Main (1).java" holds a class Main, and that is no fault of the student's."""
    public = _PUBLIC_TYPE.search(braces.outermost(braces.code_of(source.text)))
    if not (
        public and re.fullmatch(rf"{re.escape(public[1])}[- ]([-_ ()\d]|copy)+", stem(source.main))
    ):
        return source
    main = posixpath.join(posixpath.dirname(source.main), f"{public[1]}.java")
    files = {main if path == source.main else path: text for path, text in source.files.items()}
    return source._replace(main=main, files=files)


def stem(path: str) -> str:
    return posixpath.splitext(posixpath.basename(path))[0]


def _members(text: str) -> str:
    return braces.outermost(braces.code_of(text).partition("{")[2])
