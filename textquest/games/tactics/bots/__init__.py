"""The bots that play Quest Creator."""
