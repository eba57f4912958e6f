"""Live games: check a move, store it, keep its clock."""
