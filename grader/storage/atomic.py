"""Write a file so that a reader sees the old content or the new, never a part."""

import os
from pathlib import Path

_DEVICE_FOLDERS = ("/dev", "/dev/fd", "/proc/self/fd")


def write_atomically(path: Path, data: bytes | memoryview, mode: int = 0o666) -> None:
    if os.path.dirname(os.path.abspath(path)) in _DEVICE_FOLDERS:
        # Renaming over /dev/null or /dev/stdout would destroy it.
        path.write_bytes(data)
        return
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f".{os.urandom(6).hex()}.part")
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            file.write(data)
        os.replace(draft, path)
    except OSError as error:
        error.filename = str(path)
        raise
    finally:
        draft.unlink(missing_ok=True)
