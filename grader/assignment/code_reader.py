"""An author's Python: find a function that a case names, and keep the files that it needs."""

import ast
import os
from collections.abc import Collection

from grader.assignment.document import YamlNode
from grader.languages import parts
from grader.model.assignment import Wanted
from grader.model.checks import Checker
from grader.model.text import decode, did_you_mean

_ANY_MODULE = Wanted("*.py", None, {}, "python")


def python_files(node: YamlNode, without: Collection[str] = ()) -> dict[str, str]:
    """The file that `node` names, first, and those beside it that it imports."""
    folder, name, text = node.path.parent, node.path.name, node.read_text()
    if not node.sound:
        return {}

    def read(path: str) -> str:
        return text if path == name else decode(node.author_files.read(folder / path))

    paths = [path for path in parts.paths_below(folder, text) if path not in without]
    files = dict(parts.authors_program(name, _ANY_MODULE, paths, read).files)
    for path, content in files.items():
        try:
            ast.parse(content)
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            node.complain(f"{path}, line {line}: Python cannot read this. {error.args[0]}")
    return files


def read_checker(node: YamlNode, names: Collection[str]) -> Checker | None:
    """Its parameters say what it wants to be given, and must be among `names`."""
    target, function = read_function(node) if node.sound else ("", None)
    if function is None:
        return None
    parameters = [each.arg for each in function.args.args]
    for unknown in (each for each in parameters if each not in names):
        node.complain(f"{function.name} asks for {unknown}, and can ask for: {', '.join(names)}.")
    pending, returns = list[ast.AST](function.body), False
    while pending:
        returns |= isinstance(part := pending.pop(), ast.Return) and part.value is not None
        pending += () if isinstance(part, ast.FunctionDef) else ast.iter_child_nodes(part)
    return Checker(target, parameters, only_asserts=not returns)


def expects_bytes(script: str) -> bool:
    """Whether it was written for a child that was spawned without an encoding."""
    return any(
        (isinstance(node, ast.Constant) and isinstance(node.value, bytes))
        or (isinstance(node, ast.Attribute) and node.attr == "decode")
        for node in ast.walk(ast.parse(script))
    )


def read_function(node: YamlNode) -> tuple[str, ast.FunctionDef | None]:
    """For "FILE:FUNCTION": the target that a host is given, and the definition."""
    path, _, function = node.value.rpartition(":")
    file = node._replace(value=path)
    files = python_files(file)
    if not node.sound:
        return "", None
    for name, text in files.items():
        if node.author_files.code.setdefault(name, text) != text:
            node.complain(f"Two different files of Python are named {name}. Rename one.")
    tree = ast.parse(files[file.path.name])
    defined = {each.name: each for each in tree.body if isinstance(each, ast.FunctionDef)}
    if function not in defined:
        guess = did_you_mean(function, defined)
        node.complain(
            f"{path} has no function {function}." + (f" Did you mean {guess}?" if guess else "")
        )
        return "", None
    return f"{os.path.basename(path)}:{function}", defined[function]
