"""Make a folder for a hostile program, and remove whatever it leaves there."""

import os
import stat

MOST_FILES = 4096


def make(candidates: list[str]) -> str:
    """Preferably where programs may be executed, and where another user id can reach them."""
    usable = [path for path in map(os.path.realpath, candidates) if os.access(path, os.W_OK)]
    if not usable:
        raise OSError(f"none of {', '.join(candidates)} can be written to; set TMPDIR")
    parent = next(filter(_is_open, usable), usable[0])
    folder = os.path.join(parent, f"grader-{os.urandom(8).hex()}")
    os.mkdir(folder, 0o711)
    return folder


def _is_open(folder: str) -> bool:
    parts = folder.split("/")
    above = ("/".join(parts[:length]) for length in range(2, len(parts) + 1))
    reachable = os.geteuid() != 0 or all(os.stat(path).st_mode & stat.S_IXOTH for path in above)
    return reachable and not os.statvfs(folder).f_flag & os.ST_NOEXEC


def empty(top: str) -> None:
    """Delete all that is below `top`, at any depth and whatever the modes.

    `shutil.rmtree` recurses, so a deep enough tree defeats it. This moves folders up instead.
    """
    os.chmod(top, 0o711)
    while entries := list(os.scandir(top)):
        for entry in entries:
            if not entry.is_dir(follow_symlinks=False):
                os.unlink(entry)
                continue
            os.chmod(entry, 0o700)
            for inner in list(os.scandir(entry)):
                if inner.is_dir(follow_symlinks=False):
                    os.chmod(inner, 0o700)
                    os.rename(inner, os.path.join(top, os.urandom(8).hex()))
                else:
                    os.unlink(inner)
            os.rmdir(entry)
