"""The only code that touches a tty."""
