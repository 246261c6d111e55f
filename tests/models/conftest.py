import pytest

from agent.core.clock import VirtualClock
from tests.standin import StandIn


@pytest.fixture
def clock():
    return VirtualClock()


@pytest.fixture
def standin(clock):
    with StandIn(clock=clock) as server:
        yield server
