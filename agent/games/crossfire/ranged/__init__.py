"""Spells, bows and wands. The server has one slot for all of them, and fires it along one of eight lines."""
