"""From a telnet server's first line to the world: its questions, and who answers them."""
