"""Live races, in which each player plays their own game and sees the others as ghosts."""
