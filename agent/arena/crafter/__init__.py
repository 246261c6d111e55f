"""The real `crafter` package behind the line protocol."""

import sys
from importlib.util import find_spec

from agent.core.errors import Problem

if not find_spec("crafter"):
    raise Problem(f'Crafter is not installed. Run: "{sys.executable}" -m pip install crafter==1.8.3 numba')

from agent.arena.crafter.host import Crafter

__all__ = ["Crafter"]
