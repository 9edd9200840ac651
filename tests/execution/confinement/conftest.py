import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest
from helpers import ROOT
from scene import Scene

# Only root can be each of the three. CI runs as root.
SETTINGS = ["root", "user", "gradescope"] if os.geteuid() == 0 else ["user"]


@pytest.fixture(scope="session")
def installation(public_folder):
    """The grader on the system's Python, which, unlike one in a home folder, any user can run."""
    folder = public_folder / "installation"
    shutil.copytree(ROOT / "grader", folder / "grader")
    for name in ("run_grader.py", "requirements.txt"):
        shutil.copy(ROOT / name, folder)
    subprocess.run(["/usr/bin/python3", "-S", folder / "run_grader.py", "--version"], check=True)
    subprocess.run(["/usr/bin/python3", "-m", "compileall", "-q", folder / "grader"], check=True)
    return folder


@pytest.fixture
def make_scene(public_folder, installation):
    scenes = []

    def make(setting):
        folder = Path(tempfile.mkdtemp(dir=public_folder))
        folder.chmod(0o755)
        scenes.append(Scene(folder, installation, setting))
        return scenes[-1]

    yield make
    for scene in scenes:
        scene.close()


@pytest.fixture(params=SETTINGS)
def scene(request, make_scene):
    return make_scene(request.param)


@pytest.fixture
def plain_scene(make_scene):
    """For switching guards off. An ordinary user, so that a breach can reach only the scene."""
    return make_scene("user")
