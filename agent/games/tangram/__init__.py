"""A partner for the tangram game: the model names a piece and a relation, and code finds the coordinates."""
