"""Reading and writing the files of parties, quests and saved games."""
