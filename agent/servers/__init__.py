"""Games that we host. The playing side knows them only through the wire."""
