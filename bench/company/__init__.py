"""A companion beside a scripted owner, on real servers."""
