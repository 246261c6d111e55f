"""The four memories, and the SQLite file that keeps them."""
