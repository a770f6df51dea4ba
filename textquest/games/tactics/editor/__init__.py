"""The party editor and the quest editor."""
