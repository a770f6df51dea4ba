"""What the games share in word mode: numbered things, commands, and running the clock."""
