"""`python -m textquest`."""

from textquest.cli import main

main()
