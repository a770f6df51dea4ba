"""The Powers & Perils character generator."""
