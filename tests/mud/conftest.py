import pytest

from tests.mud.bazaar import Bazaar, Stall


@pytest.fixture
def bazaar():
    return Bazaar()


@pytest.fixture
def stall(bazaar):
    return Stall(bazaar)
