"""What both links share: one command at a time, and the prose that comes back."""
