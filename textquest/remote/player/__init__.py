"""What a hosted player's screens share: the shell, and its link to the server."""
