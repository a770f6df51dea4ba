"""Quest Creator: turn-based party battles on a grid."""
