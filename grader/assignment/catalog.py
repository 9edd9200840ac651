"""Find an assignment by its name or path, and open it without parsing YAML when nothing changed."""

import os
import pickle
from pathlib import Path
from types import ModuleType

from grader.assignment.file_names import FROZEN_FILE, MAIN_FILE
from grader.model import codec
from grader.model.assignment import Assignment, Wanted
from grader.model.errors import GraderError
from grader.model.text import suggestion
from grader.storage import cache

# A kit and a bundle carry the engine that wrote their file, so no other engine reads it.
FROZEN_FORMAT = 2


def home() -> Path:
    """The folder that holds `cases/`: a checkout, a kit, a bundle, or a part of the wheel."""
    packaged = cache.ENGINE / "builtin"
    return packaged if packaged.is_dir() else cache.ENGINE.parent


def built_in() -> dict[str, Path]:
    files = (_file_in(folder) for folder in sorted((home() / "cases").glob("*")))
    return {file.parent.name: file for file in files if file}


def locate(name: str) -> Path:
    """The file of a built-in assignment, or of one at the given path."""
    known = built_in()
    if name in known:
        return known[name]
    path = Path(os.path.abspath(name))
    if found := path if os.path.isfile(path) else _file_in(path):
        return found
    if os.path.isdir(path):
        raise GraderError(f"The folder {name} has no {MAIN_FILE}.")
    fix = suggestion(name, known, f"Give a path, or one of: {', '.join(known)}.")
    raise GraderError(f"There is no assignment named {name}. {fix}")


def load(path: Path) -> Assignment:
    """Raises `AuthorError` with every fault in its files."""
    if path.suffix == ".json":
        return thaw(path)
    key = cache.digest("assignment", cache.engine_digest(), str(path))
    return recall(key) or _parse(path, key)


def wanted(path: Path) -> Wanted:
    """Cheaper than `load`, for telling which assignment an upload is for."""
    key = cache.digest("wanted", cache.engine_digest(), cache.path_digest(str(path)))

    def read() -> bytes:
        frozen = path.suffix == ".json"
        return codec.dumps(thaw(path).wanted if frozen else _loader().load_wanted(path))

    found: Wanted = codec.loads(cache.remember(key, read))
    return found


def recall(key: str) -> Assignment | None:
    """A cached assignment, if every file that it came from is as it was."""
    if data := cache.read(key):
        assignment: Assignment = pickle.loads(data)
        if all(cache.path_digest(path) == seen for path, seen in assignment.origins.items()):
            return assignment
    return None


def keep(key: str, assignment: Assignment) -> None:
    """Only its owner can write to the cache, and a pickle opens eight times as fast as JSON."""
    cache.write(key, pickle.dumps(assignment))


def freeze(assignment: Assignment) -> bytes:
    """For a kit or a bundle: the assignment with its answers in, as JSON that needs no YAML."""
    bare = assignment._replace(origins={}, verify_files={}, warnings=())
    return codec.dumps({"format": FROZEN_FORMAT, "assignment": bare})


def thaw(path: Path) -> Assignment:
    try:
        stored = codec.loads(path.read_bytes())
        version, assignment = stored["format"], stored["assignment"]
    except (OSError, ValueError, KeyError, TypeError) as error:
        raise GraderError(f"{path} is damaged ({error}). Get a fresh copy.") from None
    if version != FROZEN_FORMAT or not isinstance(assignment, Assignment):
        raise GraderError(f"{path} has format {version}, and this grader reads {FROZEN_FORMAT}.")
    return assignment


def _parse(path: Path, key: str) -> Assignment:
    assignment: Assignment = _loader().load(path)
    keep(key, assignment)
    return assignment


def _loader() -> ModuleType:
    """Imported late, because a kit has no PyYAML and a warm run needs none."""
    try:
        from grader.assignment import loader
    except ImportError as error:
        raise GraderError(
            f"Reading YAML needs the package {error.name}, which is missing."
        ) from None
    return loader


def _file_in(folder: Path) -> Path | None:
    return next((folder / n for n in (MAIN_FILE, FROZEN_FILE) if os.path.isfile(folder / n)), None)
