"""The SSH server that hosts the games, and the process that it runs for each player."""
