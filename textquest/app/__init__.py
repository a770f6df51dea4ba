"""The program that a player sees: the loop, the launcher and the screens beside the games."""
