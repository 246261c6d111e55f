"""What the hero knows of its world. Each part has one owner, whose methods alone change it."""
