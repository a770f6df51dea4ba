"""Quest Creator's screens: the title, the town and the battlefield."""
