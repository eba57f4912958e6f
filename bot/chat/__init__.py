"""The plumbing to Discord: interactions in, messages out. The features are in `cogs`."""
