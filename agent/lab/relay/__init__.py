"""Lets a person, or a model that has a shell and no API, stand in for a model by answering files."""
