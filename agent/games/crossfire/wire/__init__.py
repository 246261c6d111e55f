"""The protocol: frames, the link, the login and the scrolling map."""
