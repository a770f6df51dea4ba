"""What the real-time games' level editors share: maps drawn as text, playtests and bot attempts."""
