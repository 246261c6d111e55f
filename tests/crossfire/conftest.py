import pytest

from tests.crossfire.rig import Stage, started_server

SPEED = 6


@pytest.fixture
def new_server():
    """For a test that makes the character, plays in the town, or stops the server."""
    with started_server(SPEED) as server:
        yield server


@pytest.fixture(scope="package")
def stage():
    with started_server(SPEED) as server:
        yield Stage(server)


@pytest.fixture
def server(stage):
    """One for many tests. Each finds the character as new, and none of the maps of the last."""
    yield stage.server
    stage.clear()
