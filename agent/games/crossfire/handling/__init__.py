"""Skills for goods: picking up, putting down, using and trading."""
