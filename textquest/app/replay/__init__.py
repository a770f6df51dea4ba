"""Listing, viewing, verifying and exporting replays."""
