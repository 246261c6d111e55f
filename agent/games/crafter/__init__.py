"""Crafter as the bot plays it: the grid client, with tactics for the night, for fights and for keeping fed."""
