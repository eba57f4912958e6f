"""The tables, days and parties that are in play, with their locks and their clock."""
