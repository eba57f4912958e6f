"""Pictures as PNG bytes: the scorecard, the dice and charts."""
