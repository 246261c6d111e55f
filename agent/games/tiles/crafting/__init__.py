"""Gathering, carrying and making things."""
