"""The client's side of our own line protocol, which the realm and Crafter speak."""
