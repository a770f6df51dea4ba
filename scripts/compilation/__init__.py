"""Compiling the busiest modules with mypyc. setup.py runs this as it builds the package."""
