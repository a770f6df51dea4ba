"""Playing a real-time game against the ghosts of other runs, whether live or recorded."""
