"""The server's boards of scores."""
