"""Write a zip whose files keep their modes on any system."""

import io
import stat
import zipfile
from collections.abc import Mapping
from pathlib import Path

from grader.storage.atomic import write_atomically


def write_zip(path: Path, files: Mapping[str, bytes]) -> None:
    """A file that starts with `#!` is marked executable."""
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w") as archive:
        for name, content in sorted(files.items()):
            entry = zipfile.ZipInfo(name)
            entry.create_system = 3  # Unix; otherwise unzip ignores the mode.
            mode = 0o755 if content.startswith(b"#!") else 0o644
            entry.external_attr = (stat.S_IFREG | mode) << 16
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
    write_atomically(path, buffer.getbuffer())
