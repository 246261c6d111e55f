"""What a line that is to be sent amounts to, and whether it may go."""
