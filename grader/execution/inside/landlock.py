"""Landlock: the kernel refuses every file that is not listed, whatever its mode."""

import os
import struct

from . import kernel
from .namespaces import DEVICES

# These numbers are the same on every architecture.
_CREATE_RULESET, _ADD_RULE, _RESTRICT_SELF = 444, 445, 446
_EXECUTE, _WRITE_FILE, _READ_FILE, _READ_DIR = 1, 2, 4, 8
# The first version refuses every rename from one folder to another.
RENAME_VERSION = 2
_TCP_VERSION = 4
SIGNAL_VERSION = 6


def version() -> int:
    """0 where the kernel has no Landlock."""
    try:
        return kernel.call("syscall", _CREATE_RULESET, None, 0, 1)
    except OSError:
        return 0


def ruleset(readable: list[str], listable: list[str], scratch: str) -> int:
    """A descriptor for `restrict`."""
    abi = version()
    everything = (1 << {1: 13, 2: 14, 3: 15, 4: 15}.get(abi, 16)) - 1
    tcp = 0b11 if abi >= _TCP_VERSION else 0
    signals_and_abstract_sockets = 0b11 if abi >= SIGNAL_VERSION else 0
    handled = struct.pack("QQQ", everything, tcp, signals_and_abstract_sockets)
    rules = kernel.call("syscall", _CREATE_RULESET, handled, len(handled), 0)
    for path in (*readable, "/proc"):
        if not os.path.islink(path):
            _allow(rules, path, _EXECUTE | _READ_FILE | (_READ_DIR if os.path.isdir(path) else 0))
    for path in filter(os.path.isdir, listable):
        _allow(rules, path, _READ_DIR)
    for path in DEVICES:
        _allow(rules, path, _READ_FILE | _WRITE_FILE)
    _allow(rules, scratch, everything)
    return rules


def restrict(rules: int) -> None:
    kernel.call("syscall", _RESTRICT_SELF, rules, 0)


def _allow(rules: int, path: str, access: int) -> None:
    handle = os.open(path, os.O_PATH)
    kernel.call("syscall", _ADD_RULE, rules, 1, struct.pack("=Qi", access, handle), 0)
    os.close(handle)
