"""Copy an installed package into a kit, as pure Python and with its licence."""

import importlib.metadata
import re
from pathlib import Path

from grader.model.errors import GraderError


def files(package: str) -> dict[str, bytes]:
    """Compiled speed-ups are left out, so that one kit serves every system and Python."""
    try:
        installed = importlib.metadata.files(package) or []
    except importlib.metadata.PackageNotFoundError:
        installed = []
    code = {
        f"packages/{path}": Path(path.locate()).read_bytes()
        for path in installed
        if path.parts[0] == package and path.suffix == ".py"
    }
    licences = {
        f"licences/{package}-{path.name}": Path(path.locate()).read_bytes()
        for path in installed
        if re.match(r"LICEN[CS]E|COPYING", path.name)
    }
    if not (code and licences):
        raise GraderError(
            f"A kit holds a copy of {package} and its licence, and this Python lacks one of them. "
            f"In a virtual environment, run: python -m pip install --ignore-installed {package}"
        )
    return code | licences
