"""A bot put together from its settings, and run on three threads."""
