"""Crystal's rules: whole numbers in, events out."""
