"""What comes from Discord: commands, clicks and events, and who and where they are from."""
