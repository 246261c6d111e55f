"""How each deed is done in the words of a MUD."""
