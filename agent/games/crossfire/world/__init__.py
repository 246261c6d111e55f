"""What the hero knows. Each part has one owner, and changes only through that."""
