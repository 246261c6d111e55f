"""Worlds of rooms. Dark Pawns and telnet MUDs differ in their wire; all that follows from a room is shared."""
