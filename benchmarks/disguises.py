"""What a student might do to a copy. It uses parsers that the comparison itself does not."""

import ast
import builtins
import random
import re
from collections.abc import Iterator

import tree_sitter
import tree_sitter_cpp


def disguised(name: str, text: str, chance: random.Random, edits: int) -> str:
    """New names, strings, comments, layout and order of functions, and `edits` idle statements."""
    return (_python if name.endswith(".py") else _braces)(text, chance, edits)


def _python(text: str, chance: random.Random, edits: int) -> str:
    tree = ast.parse(text)
    functions = [node for node in ast.walk(tree) if isinstance(node, ast.FunctionDef)]
    for node in ast.walk(tree):
        if isinstance(node, ast.Name) and not hasattr(builtins, node.id):
            node.id = _renamed(node.id)
        elif isinstance(node, ast.arg):
            node.arg = _renamed(node.arg)
        elif isinstance(node, ast.FunctionDef):
            node.name = _renamed(node.name)
        elif isinstance(node, ast.Constant) and isinstance(node.value, str):
            node.value = node.value.upper()
    for function in chance.choices(functions, k=edits if functions else 0):
        function.body.insert(chance.randrange(len(function.body)), ast.parse("spare = 0").body[0])
    places = [n for n, node in enumerate(tree.body) if isinstance(node, ast.FunctionDef)]
    for place, function_ in zip(places, [tree.body[n] for n in reversed(places)], strict=True):
        tree.body[place] = function_
    return re.sub(r"(?m)^( *)(return|for|if) ", r"\n\1# my own idea\n\1\2 ", ast.unparse(tree))


def _braces(text: str, chance: random.Random, edits: int) -> str:
    parser = tree_sitter.Parser(tree_sitter.Language(tree_sitter_cpp.language()))
    top = parser.parse(text.encode()).root_node.children
    functions = [node for node in reversed(top) if node.type == "function_definition"]
    rest = [node for node in top if node.type != "function_definition"]
    words = [word for node in (*rest, *functions) for word in _words(node)]
    ends = [n for n, word in enumerate(words) if word == "\n"]
    for end in chance.sample(ends, min(edits, len(ends))):
        words[end] = "spare = 0;\n"
    return " ".join(words).replace("{", "\n{ /* my own idea */\n")


def _words(node: tree_sitter.Node) -> Iterator[str]:
    text = (node.text or b"").decode()
    if node.type in ("preproc_include", "preproc_def", "preproc_function_def"):
        yield f"\n{text}"
    elif node.type == "identifier":
        yield _renamed(text)
    elif node.type in ("string_literal", "char_literal"):
        yield text.replace("{", "[")
    elif node.children:
        yield from (word for child in node.children for word in _words(child))
        yield from ["\n"] if node.type == "expression_statement" else []
    elif node.type != "comment":
        yield text


def _renamed(name: str) -> str:
    return f"my_{name[::-1]}"
