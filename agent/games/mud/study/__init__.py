"""Learns to read a server that no profile describes: from probes, from what follows what, and from a model's labels."""
