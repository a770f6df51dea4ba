"""What a player of Quest Creator sees."""
