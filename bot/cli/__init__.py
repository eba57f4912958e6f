"""The commands that a host runs in a terminal."""
