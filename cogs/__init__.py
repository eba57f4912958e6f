"""Discord only: commands and clicks in, messages out."""
