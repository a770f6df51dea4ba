"""Reading the tables that a character is made from, ours or the user's own."""
