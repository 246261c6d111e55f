"""Who decides what the hero does, and when a model is asked."""
