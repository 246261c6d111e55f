"""The goal suite: goals in a user's words, played in the realm and judged by the server's state."""
