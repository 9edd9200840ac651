"""Write to a descriptor without a file object, which is slow to make in a forked child."""

import os


def write_all(descriptor: int, data: bytes) -> None:
    unwritten = memoryview(data)
    while unwritten:
        unwritten = unwritten[os.write(descriptor, unwritten) :]
