import os

import pytest

from tests.crossfire.server import Server
from tests.needs import missing

SPEED = 6


@pytest.fixture
def server():
    package = os.environ.get("QUESTLING_TEST_CROSSFIRE") or missing("source .ci/crossfire.sh to unpack Crossfire")
    with Server(package) as server:
        server.hasten(SPEED)
        yield server
