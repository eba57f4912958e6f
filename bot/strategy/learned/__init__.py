"""A player for cards that are too large to solve.

A small network estimates the points still to come between two turns. Each turn is then solved
exactly against that estimate.
"""
