"""Dark Pawns, through its WebSocket protocol for agents."""

from agent.games.mud.darkpawns.game import DarkPawnsGame

__all__ = ["DarkPawnsGame"]
