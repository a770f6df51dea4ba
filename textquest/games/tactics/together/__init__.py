"""Quest Creator for several players on a server, who share one party."""
