"""From the bytes a terminal sends to the logical actions a game takes."""
