"""Crossfire, a multiplayer tile RPG. docs/crossfire.md tells how it is played."""
