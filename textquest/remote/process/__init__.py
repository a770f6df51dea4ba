"""The process that runs each player's session, and the limits on it."""
