"""The real `crafter` package behind the line protocol."""

from importlib.util import find_spec

from agent.core.errors import not_installed

if not find_spec("crafter"):
    raise not_installed("Crafter", "crafter==1.8.3 numba")

from agent.servers.crafter.host import Crafter

__all__ = ["Crafter"]
