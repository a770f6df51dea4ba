"""Turning the bytes that a terminal sends into key events and logical actions."""
