"""On Windows, a job object limits a tree of processes, and ends all of it at once."""

import ctypes
import struct
import sys

_SET_QUOTA_AND_TERMINATE = 0x0101
_EXTENDED_LIMITS = 9
_PROCESS_MEMORY, _NO_CRASH_DIALOG, _KILL_ON_CLOSE = 0x0100, 0x0400, 0x2000
# JOBOBJECT_EXTENDED_LIMIT_INFORMATION, in which the third field is the flags.
_LAYOUT = "qqINNINII6QNNNN"


class WindowsJob:
    """If Windows refuses the job, the program runs without one. Elsewhere this does nothing."""

    def __init__(self, pid: int, memory_bytes: int) -> None:
        """`memory_bytes` is 0 for no limit."""
        self._handle: ctypes.c_void_p | None = None
        if sys.platform == "win32":
            kernel = ctypes.WinDLL("kernel32")
            kernel.CreateJobObjectW.restype = kernel.OpenProcess.restype = ctypes.c_void_p
            self._handle = ctypes.c_void_p(kernel.CreateJobObjectW(None, None))
            flags = _KILL_ON_CLOSE | _NO_CRASH_DIALOG | (_PROCESS_MEMORY if memory_bytes else 0)
            limits = struct.pack(_LAYOUT, 0, 0, flags, *[0] * 12, memory_bytes, 0, 0, 0)
            kernel.SetInformationJobObject(self._handle, _EXTENDED_LIMITS, limits, len(limits))
            process = ctypes.c_void_p(kernel.OpenProcess(_SET_QUOTA_AND_TERMINATE, False, pid))
            kernel.AssignProcessToJobObject(self._handle, process)
            kernel.CloseHandle(process)

    def close(self) -> None:
        """Ends every process in the job. The system does the same if the grader is killed."""
        if sys.platform == "win32" and self._handle:
            ctypes.WinDLL("kernel32").CloseHandle(self._handle)
        self._handle = None
