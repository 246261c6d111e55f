from tests.crossfire.conftest import server
from tests.mud.test_rom import url

__all__ = ["server", "url"]
