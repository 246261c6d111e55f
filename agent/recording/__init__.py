"""Writing a run down, and reading it back."""
