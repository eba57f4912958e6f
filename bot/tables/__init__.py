"""A table and all that can happen to it, as pure functions: no I/O, no clock, no Discord."""
