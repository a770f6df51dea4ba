"""Caverns of Serpentile in words."""
