"""Word mode, which reads a line and prints lines, on the same scenes as the screen."""
