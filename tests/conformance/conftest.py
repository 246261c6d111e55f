import importlib

import pytest

FAMILIES = ("realm", "rom", "crossfire")


@pytest.fixture(scope="module", params=[pytest.param(it, marks=pytest.mark.xdist_group(it)) for it in FAMILIES])
def family(request, tmp_path_factory):
    """Each module has `started(folder)`, a context manager that gives its `Ground`."""
    with importlib.import_module(f"tests.conformance.{request.param}").started(tmp_path_factory.mktemp("home")) as it:
        yield it


@pytest.fixture
def ground(family):
    family.clear_orders()
    family.reset()
    return family
