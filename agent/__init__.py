"""Questling: a client that plays online RPGs on its own."""

__version__ = "0.1.0"
