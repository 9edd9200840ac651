"""Python values as JSON data, and back. A `$` key marks what JSON has no form for."""

import importlib
import itertools
import types
from collections.abc import Callable
from typing import Any

_MOST_DEPTH = 100
_MOST_YIELDED = 100_000
_NO_VALUES = (type, types.FunctionType, types.MethodType, types.ModuleType)
# By the module and name of a class, so that none of those modules has to be imported.
_FORMS: dict[str, Callable[[Any], tuple[str, Any]]] = {
    "builtins.tuple": lambda value: ("$tuple", list(value)),
    "builtins.set": lambda value: ("$set", list(value)),
    "builtins.frozenset": lambda value: ("$set", list(value)),
    "builtins.dict_keys": lambda value: ("$set", list(value)),
    "builtins.dict_items": lambda value: ("$iterator", list(value)),
    "builtins.dict_values": lambda value: ("$iterator", list(value)),
    "builtins.range": lambda value: ("$iterator", _yielded(iter(value))),
    "builtins.bytes": lambda value: ("$bytes", value.decode("latin-1")),
    "builtins.bytearray": lambda value: ("$bytes", value.decode("latin-1")),
    "builtins.complex": lambda value: ("$complex", [value.real, value.imag]),
    "fractions.Fraction": lambda value: ("$fraction", f"{value.numerator}/{value.denominator}"),
    "decimal.Decimal": lambda value: ("$decimal", str(value)),
    "datetime.datetime": lambda value: ("$datetime", _in_utc(value).isoformat()),
    "datetime.date": lambda value: ("$date", value.isoformat()),
    "datetime.time": lambda value: ("$time", value.isoformat()),
    "datetime.timedelta": lambda value: ("$timedelta", str(value)),
    "enum.Enum": lambda value: ("$enum", f"{type(value).__name__}.{value.name}"),
    "pathlib.PurePath": lambda value: ("$path", value.as_posix()),
    "collections.deque": lambda value: ("$deque", list(value)),
    "array.array": lambda value: ("$array", value.tolist()),
    "numpy.ndarray": lambda value: ("$array", value.tolist()),
    "pandas.Series": lambda value: ("$series", [list(value.index), value.tolist()]),
    "pandas.DataFrame": lambda value: ("$table", value.to_dict("split")),
}
# How to make each again: a module, and a name in it.
_MAKERS = {
    "$tuple": "builtins tuple",
    "$set": "builtins set",
    "$dict": "builtins dict",
    "$iterator": "builtins iter",
    "$fraction": "fractions Fraction",
    "$decimal": "decimal Decimal",
    "$date": "datetime date.fromisoformat",
    "$datetime": "datetime datetime.fromisoformat",
    "$time": "datetime time.fromisoformat",
    "$path": "pathlib Path",
    "$deque": "collections deque",
    "$array": "numpy array",
}


class _EndlessError(Exception):
    pass


def plain(value: Any, around: tuple[int, ...] = ()) -> Any:
    """`around` holds the ids of the values that this one lies inside."""
    if value is None or isinstance(value, str | int | float):
        return value
    if id(value) in around:
        return {"$cycle": len(around) - around.index(id(value))}
    if len(around) >= _MOST_DEPTH:
        return {"$opaque": "structure that is nested too deeply"}
    inside = (*around, id(value))
    if isinstance(value, list):
        return [item if type(item) is str else plain(item, inside) for item in value]
    if isinstance(value, dict):
        if all(isinstance(key, str) and not key.startswith("$") for key in value):
            return {key: plain(value[key], inside) for key in value}
        return {"$dict": sorted((plain(list(pair), inside) for pair in value.items()), key=repr)}
    try:
        return _tagged(value, inside)
    except _EndlessError:
        return {"$opaque": "generator that does not end"}


def restore(mapping: dict[str, Any]) -> object:
    tag = next(iter(mapping), "")
    if tag == "$bytes":
        return mapping[tag].encode("latin-1")
    if tag == "$complex":
        return complex(*mapping[tag])
    if tag not in _MAKERS:
        return mapping
    module, path = _MAKERS[tag].split()
    maker: Any = importlib.import_module(module)
    for name in path.split("."):
        maker = getattr(maker, name)
    return maker(str(mapping[tag]) if tag in ("$fraction", "$decimal") else mapping[tag])


def _tagged(value: Any, inside: tuple[int, ...]) -> Any:
    for kind in type(value).__mro__:
        name = f"{kind.__module__.partition('.')[0]}.{kind.__name__}"
        if name == "numpy.generic":
            return plain(value.item(), inside)
        if name in _FORMS:
            tag, content = _FORMS[name](value)
            content = plain(content, inside)
            return {tag: sorted(content, key=repr) if tag == "$set" else content}
    is_file = hasattr(value, "readline")
    if hasattr(value, "__next__") and not is_file:
        return {"$iterator": plain(_yielded(value), inside)}
    if is_file or isinstance(value, _NO_VALUES) or not _is_all_in_its_fields(value):
        return {"$opaque": type(value).__name__}
    fields = {name: plain(item, inside) for name, item in sorted(_fields(value).items())}
    return {"$object": type(value).__name__, "fields": fields}


def _is_all_in_its_fields(value: object) -> bool:
    """A class that is written in C keeps its state where it cannot be read."""
    makers = (vars(kind).get("__new__") for kind in type(value).__mro__[:-1])
    in_python = all(maker is None or isinstance(maker, staticmethod) for maker in makers)
    has_room = hasattr(value, "__dict__") or hasattr(value, "__slots__")
    return isinstance(value, BaseException) or (in_python and has_room)


def _fields(value: Any) -> dict[str, Any]:
    """`_size` and `__size` are as good as `size`: a field is the student's to keep private."""
    kinds = type(value).__mro__
    slots = [n for k in kinds for n, x in vars(k).items() if type(x) is types.MemberDescriptorType]
    found = {name: getattr(value, name) for name in slots if hasattr(value, name)}
    if isinstance(value, BaseException):
        found = {"args": value.args}
    fields: dict[str, Any] = {}
    for name, item in (found | getattr(value, "__dict__", {})).items():
        short = name.rpartition("__")[2].lstrip("_")
        fields[short if short and short not in fields else name] = item
    return fields


def _yielded(iterator: Any) -> list[Any]:
    items = list(itertools.islice(iterator, _MOST_YIELDED + 1))
    if len(items) > _MOST_YIELDED:
        raise _EndlessError
    return items


def _in_utc(moment: Any) -> Any:
    utc = importlib.import_module("datetime").timezone.utc
    return moment if moment.utcoffset() is None else moment.astimezone(utc)
