"""The SSH side of the server: listening, logging in, and each session's channel and pty."""
