"""Set signal handlers without the enums of `signal`, which cost a fresh child 60 page faults."""

import importlib
from collections.abc import Callable
from typing import Any

_PLAIN: Any = importlib.import_module("_signal")
DEFAULT: object = _PLAIN.SIG_DFL
handle: Callable[[int, object], object] = _PLAIN.signal
