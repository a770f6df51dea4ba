"""The shelf, on which players publish their levels and packs for each other."""
