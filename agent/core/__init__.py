"""The vocabulary that every other part shares. It has no sockets, sleeps or global state."""
