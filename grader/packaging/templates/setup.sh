#!/usr/bin/env bash
# Gradescope runs this once, as root, when it builds the image.
set -euo pipefail
umask 022

# GRADER_ROOT stands for / in a rehearsal outside a container.
root=${GRADER_ROOT:-}
autograder=$root/autograder
home=$root/opt/grader

export DEBIAN_FRONTEND=noninteractive
apt-get update -qq
apt-get install -y -qq --no-install-recommends @PACKAGES@

# Student code runs as another user. It must reach all of this but the private cache.
install -d -m 755 "$home" "$home/cache" "$home/cache/tools"
install -d -m 711 "$home/scratch"
install -d -m 700 "$home/cache/private"

# Gradescope needs the system's Python left as it is, so another version lies beside it.
python=/usr/bin/python3
release="@PYTHON@"
if [ -n "$release" ]; then
    "$python" -m venv "$home/installer"
    "$home/installer/bin/python" -m pip install --quiet --no-cache-dir --no-deps @INSTALLER@
    "$home/installer/bin/python" - "$release" "$home" <<'PYTHON'
import asyncio, os, sys
import rattler

async def install(release, home):
    cache = f"{home}/installer/cache"
    system = rattler.VirtualPackage.detect()
    gateway = rattler.Gateway(cache_dir=cache)
    wanted = [f"python=={release}"]
    found = await rattler.solve(["conda-forge"], wanted, gateway, virtual_packages=system)
    await rattler.install(found, f"{home}/python", cache_dir=cache, show_progress=False)

asyncio.run(install(*sys.argv[1:]))
os._exit(0)  # The installer's threads can crash an interpreter that is shutting down.
PYTHON
    rm -rf "$home/installer"
    python=$home/python/bin/python3
fi
"$python" -m venv "$home/venv"
"$home/venv/bin/python" -m pip install --quiet --no-cache-dir --no-deps \
    -r "$autograder/source/requirements.txt"

# Searching the whole image is slow, so it is done once. run_autograder closes these.
find "$root/" -xdev -ignore_readdir_race \( -type d -o -type f \) -perm -o+w -print0 \
    > "$home/world-writable"

chmod go-rwx "$autograder/source"
cd "$autograder/source"
"$home/venv/bin/python" -m compileall -q grader
GRADER_CACHE=$home/cache TMPDIR=$home/scratch \
    "$home/venv/bin/python" -E -X utf8 -m grader.packaging.container warm
