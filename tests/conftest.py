import shutil
import tempfile
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

# Seeded, and never failed by a slow machine.
settings.register_profile(
    "steady", derandomize=True, deadline=None, database=None, suppress_health_check=HealthCheck
)
settings.load_profile("steady")


@pytest.fixture(scope="session")
def public_folder():
    """A folder that other users can reach, which pytest's own are not."""
    folder = Path(tempfile.mkdtemp(prefix="public-"))
    folder.chmod(0o755)
    yield folder
    shutil.rmtree(folder)
