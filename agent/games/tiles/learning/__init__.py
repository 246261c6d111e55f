"""Finding out a world's rules by playing."""
