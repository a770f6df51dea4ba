"""What every game shares and no terminal, clock or file touches."""
