"""Who each player is: names, keys, preferences and bans."""
