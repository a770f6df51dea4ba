"""The rules for making a character. They use no files and no screens."""
