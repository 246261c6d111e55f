"""Questling: a client that plays online RPGs on its own."""
