"""Answering a command or a click within Discord's three seconds, also when it fails."""
