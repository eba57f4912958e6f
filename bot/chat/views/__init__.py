"""What each message looks like. These functions make no call and change nothing."""
