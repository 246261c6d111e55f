from tests.crossfire.conftest import new_server as server
from tests.mud.test_rom import url
from tests.own_game.test_orchard import url as orchard_url

__all__ = ["orchard_url", "server", "url"]
