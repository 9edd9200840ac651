"""Remove a folder that a hostile program has had the run of."""

import os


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
