"""Calls to Discord: their pace, their routes, and the publisher that keeps messages current."""
