"""The capabilities that every tile world has."""
