"""The realm as the bot plays it: the grid client, with dwarves, barter, hints and ways of life."""
