"""Debian's Crossfire server, kept private. Questling ships none of it."""
