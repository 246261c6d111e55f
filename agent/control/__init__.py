"""The reader's side: who acts, the menu, and the carrying out of plans."""
