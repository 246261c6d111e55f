"""Telnet MUDs, read through a profile."""

from agent.games.mud.telnet.game import TelnetGame

__all__ = ["TelnetGame"]
