"""The lobby, which is a hosted player's first screen."""
