"""Reading the tables that a character is made from, whether built in or the user's own."""
