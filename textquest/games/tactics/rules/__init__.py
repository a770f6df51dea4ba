"""The rules of Quest Creator. They know nothing of terminals, clocks or files."""
