"""Facts about Java source, from its syntax tree."""

import re
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence, Set

from tree_sitter import Node

from grader.languages.braces import spell
from grader.languages.java import GRAMMAR
from grader.languages.trees import (
    body_lines,
    field_text,
    live_children,
    parse,
    require_small,
    text_of,
    walk,
)
from grader.model.outline import Function, Outline, Position, Use
from grader.model.source import Source

_METHODS = ("method_declaration", "constructor_declaration")
_TYPES = tuple(f"{kind}_declaration" for kind in ("class", "interface", "enum", "record"))
_VARIABLES = (
    "variable_declarator formal_parameter catch_formal_parameter enhanced_for_statement "
    "enum_constant resource instanceof_expression".split()
)
_NAMES = ("identifier", "type_identifier")
_HEADINGS = ("import_declaration", "package_declaration")
_COMMENTS = ("line_comment", "block_comment")
_CONTAINERS = frozenset(
    "ArrayDeque ArrayList Collection ConcurrentHashMap CopyOnWriteArrayList Deque EnumMap EnumSet "
    "HashMap HashSet Hashtable LinkedHashMap LinkedHashSet LinkedList List Map PriorityQueue Queue "
    "Set SortedMap SortedSet Stack TreeMap TreeSet Vector".split()
)
# The library calls these without their being named.
_CALLED_BACK = frozenset("compare compareTo equals hashCode iterator run toString".split())
# The class and the member.
_STATIC_IMPORT = re.compile(r"import\s+static\s+(?:\w+\.)*(\w+)\.(\w+|\*)")
# javac reads \u0073 as s wherever it stands.
_ESCAPED_LETTER = re.compile(r"\\u+00([46][1-9a-f]|[57][\da])", re.IGNORECASE)


def read(source: Source) -> Outline:
    texts = {
        path: _ESCAPED_LETTER.sub(lambda found: chr(int(found[1], 16)), text)
        for path, text in source.files.items()
    }
    roots = {path: parse(GRAMMAR, text.encode(errors="replace")) for path, text in texts.items()}
    require_small(list(roots.values()), source.main)
    nodes = [(path, node) for path, root in roots.items() for node in walk(root)]
    methods = [(path, node) for path, node in nodes if node.type in _METHODS and _body(node)]
    fields = [node for _, node in nodes if node.type == "field_declaration"]
    parts = [(_name(node), node) for _, node in methods]
    parts += [
        (_name(each), each) for node in fields for each in node.children_by_field_name("declarator")
    ]
    parts += [("main", node) for _, node in nodes if node.type == "static_initializer"]
    require_small([node for _, node in parts], source.main)
    functions = [_function(path, node) for path, node in methods]
    mentions: dict[str, set[str]] = defaultdict(set)
    relies_on: dict[str, set[str]] = defaultdict(set)
    inert = {_name(node) for _, node in methods if _only_computes(node)}
    for name, node in parts:
        mentions[name] |= {text_of(each) for each in walk(node, {}) if each.type in _NAMES}
        relies_on[name] |= set(_relied_on(node, inert))
    for graph in (mentions, relies_on):
        graph["main"] |= _CALLED_BACK & {function.name for function in functions}
    uses = list(_library_uses(roots, [node for _, node in nodes]))
    classes = [use for use in uses if re.fullmatch(r"[A-Z]\w*[a-z]\w*", use.name)]
    containers = [use for use in classes if use.name in _CONTAINERS]
    return Outline(functions, mentions, relies_on, uses, classes, containers)


def _function(path: str, node: Node) -> Function:
    body = _body(node) or node
    statements = [each for each in body.named_children if each.type not in _COMMENTS]
    row = (node.child_by_field_name("name") or node).start_point[0]
    listed = node.child_by_field_name("parameters") or body
    inside = list(walk(body))
    calls = [each for each in inside if each.type == "method_invocation"]
    above = node.prev_named_sibling
    return Function(
        _name(node),
        Position(path, row + 1),
        body_lines=body_lines(body, statements, lambda row: row),
        parameters=[(_name(each), _type(each)) for each in listed.named_children if _name(each)],
        returns=_type(node),
        commented=any(each.type in _COMMENTS for each in inside)
        or bool(
            above and above.type in _COMMENTS and above.end_point[0] >= node.start_point[0] - 1
        ),
        statements=[(spell(text_of(s)), Position(path, s.start_point[0] + 1)) for s in statements],
        asserts=any(each.type == "assert_statement" for each in inside)
        or any(_name(call).startswith("assert") for call in calls),
        exercises={_name(call) for call in calls if not text_of(call).endswith("()")},
        is_stub=not calls
        and all(each.type in ("return_statement", "throw_statement") for each in statements)
        and not any(each.type in ("identifier", "this") for each in inside),
    )


def _only_computes(method: Node) -> bool:
    """Whether it can do nothing but give a value. One that might do more does not count."""
    inside = list(walk(method))
    local = {_name(each) for each in inside if each.type in _VARIABLES}
    changed = (
        each.named_children[0]
        for each in inside
        if each.type in ("assignment_expression", "update_expression")
    )
    harmless = ("charAt", "contains", "equals", "indexOf", "length")
    calls = (_name(each) for each in inside if each.type == "method_invocation")
    own = all(text_of(each) in local for each in changed) and all(n in harmless for n in calls)
    return own and _type(method) not in ("", "void")


def _relied_on(root: Node, inert: Set[str]) -> Iterator[str]:
    pending = [root]
    while pending:
        node = pending.pop()
        if node.type in _NAMES:
            yield text_of(node)
        call = node.named_children[0] if node.type == "expression_statement" else None
        if call and call.type == "method_invocation" and _name(call) in inert:
            pending += call.children_by_field_name("arguments")
        elif node.type != "assert_statement":
            pending += live_children(node, {})


def _library_uses(roots: Mapping[str, Node], nodes: Sequence[Node]) -> Iterator[Use]:
    """Each keyword, and each name that the student did not declare for that kind of use."""
    types = {_name(node) for node in nodes if node.type in _TYPES}
    types |= {text_of(n.named_children[0]) for n in nodes if n.type == "type_parameter"}
    methods = {_name(node) for node in nodes if node.type in _METHODS}
    variables = {_name(node) for node in nodes if node.type in _VARIABLES}
    everything, receivers = types | variables | methods, types | {"this", "super", "var"}
    # What stands before a dot is the library's, unless it may be of one of the student's classes.
    declared = (n for n in nodes if n.child_by_field_name("type") and n.type not in _METHODS)
    kinds = {
        _name(each): _type(node).partition("<")[0].rstrip("[]")
        for node in declared
        for each in (node, *node.children_by_field_name("declarator"))
        if _name(each)
    }
    for path, root in roots.items():
        pending = [each for each in root.named_children if each.type not in _HEADINGS]
        imports = (text_of(each) for each in root.named_children if each.type in _HEADINGS)
        static = _STATIC_IMPORT.findall("".join(imports))
        while pending:
            node = pending.pop()
            owner = field_text(node, "object")
            called = node.child_by_field_name("name") if node.type == "method_invocation" else None
            if node.type == "method_reference":
                owner, called = text_of(node.children[0]), node.children[-1]
            for child in node.children:
                name, position = text_of(child) if not child.children else "", child.start_point[0]
                if child == called:
                    holder = owner.rpartition(".")[2]
                    kind = kinds.get(holder, holder)
                    is_theirs = kind.isidentifier() and kind not in receivers
                    holders = [holder] if holder else [c for c, m in static if m in (name, "*")]
                    names = [name, *(f"{each}.{name}" for each in holders)]
                    names = names if is_theirs or name not in methods else []
                elif child.type in _NAMES:
                    own = types if child.type == "type_identifier" else everything
                    is_qualified = node.type == "scoped_type_identifier" and "java." in text_of(
                        node
                    )
                    names = [name] if is_qualified or name not in own else []
                else:
                    names = [name] if child.type.partition("_type")[0] in (name, "void") else []
                yield from (Use(each, Position(path, position + 1)) for each in names)
            pending += reversed(node.named_children)


def _body(node: Node) -> Node | None:
    return node.child_by_field_name("body")


def _name(node: Node) -> str:
    return field_text(node, "name")


def _type(node: Node) -> str:
    return spell(field_text(node, "type") + field_text(node, "dimensions"))
