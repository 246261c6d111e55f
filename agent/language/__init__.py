"""Plain words to typed plans and back: parameters, verbs, conditions, and a parser that needs no model."""
