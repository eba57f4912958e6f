"""The features, one to a file. Each reads a command or a click, asks for a change, and answers."""
