"""The `list`, `get` and `put` commands, which move a player's own files over SSH."""
