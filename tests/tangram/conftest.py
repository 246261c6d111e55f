from importlib.util import find_spec

import pytest

from tests.needs import missing


@pytest.fixture(autouse=True)
def extra():
    if not find_spec("shapely"):
        missing("the [tangram] extra is not installed")
