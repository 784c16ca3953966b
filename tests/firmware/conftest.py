import shutil
from pathlib import Path

import pytest


@pytest.fixture(scope="session")
def builds():
    return []


@pytest.fixture
def built(builds, needs, tmp_path_factory):
    """A folder with hub.hex and the simulator, built once."""
    needs(shutil.which("avr-gcc"), "gcc-avr")
    needs(Path("/usr/include/simavr").exists(), "libsimavr-dev")
    if not builds:
        from tests.firmware.rig import build

        builds.append(build(tmp_path_factory.mktemp("firmware")))
    return builds[0]
