"""The interfaces and functions that every game shares. None touches a terminal or a file."""
