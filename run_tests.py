"""Install what the tests need, then run them: python run_tests.py [PYTEST OPTIONS]."""

import glob
import os
import shutil
import subprocess
import sys

from grader import bootstrap

# Debian's packages, by a command or a file that each provides. No test skips for want of one.
SYSTEM_PACKAGES = {
    "g++": "g++",
    "git": "git",
    "make": "make",
    "javac": "default-jdk-headless",
    "/usr/share/java/junit-platform-console.jar": "junit5",
    "chromium": "chromium",
    "clang++": "clang",
    "/usr/lib/llvm-*/lib/clang/*/lib/linux/libclang_rt.asan-*": "libclang-rt-dev",
    "/usr/lib/llvm-*/include/c++/v1/string": "libc++-dev",
    "/usr/lib/llvm-*/lib/libc++abi.so": "libc++abi-dev",
    "/usr/lib/*/libseccomp.so.2": "libseccomp2",
    "/usr/lib/python3*/ensurepip": "python3-venv",
}


def install_system_packages() -> None:
    missing = [
        package
        for sign, package in SYSTEM_PACKAGES.items()
        if not (shutil.which(sign) or glob.glob(sign))
    ]
    if not missing:
        return
    if not shutil.which("apt-get"):
        print(f"Some tests will fail without: {', '.join(missing)}", file=sys.stderr)
        return
    print(f"The tests need: {', '.join(missing)}. Installing.", file=sys.stderr)
    apt = ["sudo"] * (os.geteuid() != 0) + ["env", "DEBIAN_FRONTEND=noninteractive", "apt-get"]
    subprocess.run([*apt, "update", "-qq"], check=False)
    subprocess.run([*apt, "install", "-y", "-qq", "--no-install-recommends", *missing], check=True)


def main() -> int:
    bootstrap.ensure_venv(["requirements.txt", "requirements-dev.txt"])
    install_system_packages()
    if sys.argv[1:] == ["--install-only"]:
        return 0
    command = [bootstrap.VENV_PYTHON, "-m", "pytest", "-n", "auto", *sys.argv[1:]]
    return subprocess.call(command, cwd=bootstrap.ROOT)


if __name__ == "__main__":
    sys.exit(main())
