"""Write to a descriptor without a file object, which is slow to make in a forked child."""

import os

# In a job's replies, this comes before the files that it left.
WATCHED_FILES = b"\0watched files\0"


def write_all(descriptor: int, data: bytes) -> None:
    unwritten = memoryview(data)
    while unwritten:
        unwritten = unwritten[os.write(descriptor, unwritten) :]
