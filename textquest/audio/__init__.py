"""Turning game events into sound."""
