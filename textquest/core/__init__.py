"""The contracts and helpers that every game shares. None touches a terminal or a file."""
